#include "block.h"

#include <algorithm>
#include <stdexcept>

namespace mtfeat {

Block::Block(Text text, Layout layout) : layout_(std::move(layout)) {
  rules.reserve(text.size() / 128);
  sides.reserve(text.size() / 1024);
  side_ids_.reserve(text.size() / 1024);
  for (; !text.empty(); ++line_) {
    Rule rule;
    rule.text = text.substr(0, text.find('\n'));
    rule.line = line_;
    text.remove_prefix(std::min(text.size(), rule.text.size() + 1));
    if (trim(rule.text).empty()) {
      ++blank_lines;
      warn("a blank line stops Moses, and shifts cdec's output. Remove it.");
      continue;
    }
    split_fields(rule.text);
    size_t known_sides = sides.size();
    if (layout_.format == Format::cdec ? read_cdec(rule) : read_moses(rule)) {
      if (sides[rule.side].rules++ == 0) sides[rule.side].first_rule = uint32_t(rules.size());
      rules.push_back(rule);
    } else if (sides.size() > known_sides) {  // every side has a rule
      side_ids_.erase(sides.back().text);
      sides.pop_back();
    }
  }
}

bool Block::fail(std::string message) {
  problems.push_back({line_, true, std::move(message)});
  return false;
}

void Block::warn(std::string message) { problems.push_back({line_, false, std::move(message)}); }

// Moses splits at every |||; cdec only where it is a token of its own.
void Block::split_fields(Text line) {
  fields_.clear();
  const char *begin = line.data(), *end = end_of(line), *start = begin, *p = begin;
  while (end - p >= 3 && (p = static_cast<const char*>(std::memchr(p, '|', size_t(end - p - 2))))) {
    bool separates = p[1] == '|' && p[2] == '|';
    if (separates && layout_.format == Format::cdec)
      separates = (p == begin || is_space(p[-1])) && (p + 3 == end || is_space(p[3]));
    if (separates) {
      fields_.emplace_back(start, size_t(p - start));
      start = p += 3;
    } else {
      ++p;
    }
  }
  fields_.emplace_back(start, size_t(end - start));
}

Slot Block::slot_after(size_t field, Text line) const {
  if (field < fields_.size()) return {end_of(trim_right(fields_[field])), 0};
  return {end_of(trim_right(line)), int(field + 1 - fields_.size())};
}

bool Block::find_side(Text source, Rule& rule) {
  if (!rules.empty() && sides[rules.back().side].text == source) {  // tables come grouped by source
    rule.side = rules.back().side;
    return true;
  }
  if (auto known = side_ids_.find(source); known != side_ids_.end()) {
    rule.side = known->second;
    return true;
  }
  Side side{source, std::pmr::vector<Text>(&arena_), std::pmr::vector<Text>(&arena_)};
  side.symbols.reserve(5);
  if (!(layout_.format == Format::cdec ? read_cdec_source(side) : read_moses_source(side))) return false;
  if (side.symbols.empty()) warn("the source side is empty, so the rule is never used. Remove the line.");
  side_ids_[source] = rule.side = uint32_t(sides.size());
  sides.push_back(std::move(side));
  return true;
}

bool Block::add_name(Text name) {
  if (known_names_.count(name)) return true;
  if (layout_.taken.count(std::string(name)))
    return fail("the rule already has " + std::string(name) +
                ". Annotate the original table, or give the feature another name.");
  known_names_.insert(name);
  names.push_back(name);
  return true;
}

bool Block::read_alignment(Text field) {
  // Nearly all links are a digit, a dash and a digit.
  while (field.size() >= 4 && field[0] == ' ' && is_digit(field[1]) && field[2] == '-' && is_digit(field[3]) &&
         (field.size() == 4 || field[4] == ' '))
    field.remove_prefix(4);
  int source, target;
  for (Text token; !(token = next_token(field)).empty();)
    if (!read_link(token, source, target))
      return fail("the alignment (field " + std::string(layout_.format == Format::cdec ? "5" : "4") + ") holds " +
                  quote(token) + ". Write links such as 0-1 there, and features in their own field.");
  return true;
}

Splice::Splice(const Block& block, std::vector<Layer> layers) : block_(block) {
  for (const Layer& layer : layers) {
    if (layer.texts.size() != (layer.per_rule ? block.rules.size() : block.sides.size()))
      throw std::invalid_argument("a layer needs one text for each side, or for each rule");
    if (layer.slot != kScores && (layer.slot != kSparse || block.format() == Format::cdec))
      throw std::invalid_argument("this format has no such slot");
  }
  std::stable_sort(layers.begin(), layers.end(), [](const Layer& a, const Layer& b) { return a.slot < b.slot; });
  layers_ = std::move(layers);
}

template <class Write>
void Splice::for_each_piece(Write write) const {
  for (size_t index = 0; index < block_.rules.size(); ++index) {
    const Rule& rule = block_.rules[index];
    const char* done = rule.text.data();
    int opened = -1;
    for (const Layer& layer : layers_) {
      Text text = layer.texts[layer.per_rule ? index : rule.side];
      if (text.empty()) continue;
      if (opened != layer.slot) {
        const Slot& slot = rule.slots[opened = layer.slot];
        write(between(done, slot.at));
        done = slot.at;
        for (int field = 0; field < slot.missing; ++field) write(" |||");
      }
      write(text);
    }
    write(between(done, end_of(rule.text)));
    write("\n");
  }
}

size_t Splice::size() const {
  size_t size = 0;
  for_each_piece([&](Text text) { size += text.size(); });
  return size;
}

void Splice::write(char* out) const {
  for_each_piece([&](Text text) { out = std::copy(text.begin(), text.end(), out); });
}

}  // namespace mtfeat
