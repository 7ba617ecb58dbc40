#include "block.h"

#include <algorithm>
#include <stdexcept>

namespace mtfeat {

Block::Block(Text text, Layout layout) : layout_(std::move(layout)) {
  rules.reserve(text.size() / 128);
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
  size_t start = 0;
  for (size_t at = 0; (at = line.find('|', at)) != Text::npos && at + 3 <= line.size();) {
    bool separates = line[at + 1] == '|' && line[at + 2] == '|';
    if (separates && layout_.format == Format::cdec)
      separates = (at == 0 || is_space(line[at - 1])) && (at + 3 == line.size() || is_space(line[at + 3]));
    if (separates) {
      fields_.push_back(line.substr(start, at - start));
      start = at += 3;
    } else {
      ++at;
    }
  }
  fields_.push_back(line.substr(start));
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
  Side side;
  side.text = source;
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
  int source, target;
  for (Text token; !(token = next_token(field)).empty();)
    if (!read_link(token, source, target))
      return fail("the alignment (field " + std::string(layout_.format == Format::cdec ? "5" : "4") + ") holds " +
                  quote(token) + ". Write links such as 0-1 there, and features in their own field.");
  return true;
}

template <class Write>
void Block::write_spliced(const std::vector<Layer>& layers, Write write) const {
  for (size_t index = 0; index < rules.size(); ++index) {
    const Rule& rule = rules[index];
    const char* done = rule.text.data();
    for (int slot : {kScores, kSparse}) {
      bool opened = false;
      for (const Layer& layer : layers) {
        const std::string& text = layer.texts[layer.per_rule ? index : rule.side];
        if (layer.slot != slot || text.empty()) continue;
        if (!opened) {
          write(between(done, rule.slots[slot].at));
          done = rule.slots[slot].at;
          for (int field = 0; field < rule.slots[slot].missing; ++field) write(" |||");
          opened = true;
        }
        write(text);
      }
    }
    write(between(done, end_of(rule.text)));
    write("\n");
  }
}

size_t Block::spliced_size(const std::vector<Layer>& layers) const {
  for (const Layer& layer : layers) {
    if (layer.texts.size() != (layer.per_rule ? rules.size() : sides.size()))
      throw std::invalid_argument("a layer needs one text for each side, or for each rule");
    if (layer.slot != kScores && (layer.slot != kSparse || layout_.format == Format::cdec))
      throw std::invalid_argument("this format has no such slot");
  }
  size_t size = 0;
  write_spliced(layers, [&](Text text) { size += text.size(); });
  return size;
}

void Block::splice(const std::vector<Layer>& layers, char* out) const {
  write_spliced(layers, [&](Text text) { out = std::copy(text.begin(), text.end(), out); });
}

}  // namespace mtfeat
