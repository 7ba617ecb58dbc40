// Reads rules line by line into a table, and records each line's faults. The two syntaxes have files of their own.
#include "common/reader.h"

#include <algorithm>

namespace mtfeat {

constexpr size_t kShortLine = 64;  // in bytes
constexpr size_t kUsualBlocks = 16;

void split_fields(View line, Format format, std::vector<View>& fields) {
  fields.clear();
  const char* const begin = line.data();
  const char* const end = end_of(line);
  const char* field_start = begin;
  const char* bar = begin;
  while (end - bar >= 3) {
    bar = static_cast<const char*>(std::memchr(bar, '|', size_t(end - bar - 2)));
    if (!bar) break;
    bool separates = bar[1] == '|' && bar[2] == '|';
    if (separates && format == Format::cdec)
      separates = (bar == begin || is_blank(bar[-1])) && (bar + 3 == end || is_blank(bar[3]));
    if (separates) {
      fields.emplace_back(field_start, size_t(bar - field_start));
      bar += 3;
      field_start = bar;
    } else {
      ++bar;
    }
  }
  fields.emplace_back(field_start, size_t(end - field_start));
}

Reader::Reader(Layout given) : layout(std::move(given)) {
  for (uint32_t column = 0; column < layout.columns; ++column)
    table.features.add("PhraseModel_" + std::to_string(column));
  table.name_lists.add({});  // that of `previous_names_`
  rule_.side = kNone;
}

void Reader::expect_checked(size_t bytes) {
  is_checked_ = true;
  reserve(bytes);
}

void Reader::feed(View text, size_t first_line) {
  lines.clear();
  lines.reserve(text.size() / kShortLine);
  if (!table.rules.size) reserve(kUsualBlocks * text.size());
  usual_start_ = {};
  for (line_ = first_line; !text.empty(); ++line_)
    if (!read_usual_cdec(text)) read_line(take_line(text));
}

void Reader::read_line(View text) {
  usual_start_ = {};
  if (trim(text).empty()) return report(Problem::kMisread, "a blank line stops Moses, and shifts cdec's output. Remove it.");
  Line line;
  line.text = text;
  split_fields(text, layout.format, fields_);
  target_.clear(), alignment_.clear(), names_.clear(), values_.clear();
  const size_t earlier_problems = problems.size();
  const bool is_cdec = layout.format == Format::cdec;
  if (!(is_cdec ? read_cdec(line) : read_moses(line))) return;
  const size_t tail = is_cdec ? 5 : 4;
  if (!add_rule(tail < fields_.size() ? between(fields_[tail].data(), end_of(text)) : View())) return;
  lines.push_back(line);
  if (is_cdec && problems.size() == earlier_problems) follow(line);
}

// Reserves capacity, so that growing arrays are not copied. Capacity that is never written takes no memory.
void Reader::reserve(size_t bytes) {
  constexpr size_t kItemsPerRule = 4;
  const size_t rules = bytes / kShortLine, items = rules * kItemsPerRule;
  line_numbers.reserve(rules), table.rules.reserve(rules);
  table.symbols.reserve(items), table.alignment_points.reserve(items), table.scores.reserve(items);
}

void Reader::add_pass_through(View label, View word, View translation) {
  if (table.side_texts.find(word) != kNone) return;
  source_ = {Symbol(table.words.add(word))}, target_ = {Symbol(table.words.add(translation))};
  nonterminal_labels_.clear(), alignment_.clear(), names_.clear(), values_.clear();
  add_side(word);
  rule_.label = table.labels.add(label);
  add_value("PassThrough", 1);
  add_rule({});
}

void Reader::report(Problem::Severity severity, std::string message) {
  problems.push_back({line_, severity, std::move(message)});
}

bool Reader::fail(std::string message) {
  report(Problem::kUnreadable, std::move(message));
  return false;
}

Slot Reader::slot_after(size_t field, View line) const {
  if (field < fields_.size()) return {end_of(trim_right(fields_[field])), 0};
  return {end_of(trim_right(line)), int(field + 1 - fields_.size())};
}

// Leaves the side's symbols in `source_`, and its nonterminals' labels in `nonterminal_labels_`.
bool Reader::find_side(View text) {
  if (rule_.side != kNone && same_text(table.side_texts[rule_.side], text)) return true;
  source_.clear(), nonterminal_labels_.clear();
  rule_.side = table.side_texts.find(text);
  if (rule_.side != kNone) {
    for (Symbol symbol : table.source(rule_.side))
      if (source_.emplace_back(symbol) < 0) nonterminal_labels_.push_back(nonterminal_number(symbol));
    return true;
  }
  if (!(layout.format == Format::cdec ? read_cdec_source(text) : read_moses_source(text))) return false;
  if (source_.empty())
    report(Problem::kMisread, "the source side is empty, so the rule is never used. Remove the line.");
  add_side(text);
  return true;
}

void Reader::add_side(View text) {
  rule_.side = table.side_texts.add(text);
  table.sides.push_back({uint32_t(table.symbols.size), uint32_t(source_.size())});
  table.symbols.append(source_.data(), source_.size());
}

bool Reader::read_alignment(View field) {
  for (AlignmentPoint point; take_usual_point(field, point);) alignment_.push_back(point);
  View stray;
  for (View token; !(token = take_token(field)).empty();) {
    uint32_t source, target;
    if (parse_link(token, source, target)) {
      source = std::min<uint32_t>(source, UINT16_MAX);
      target = std::min<uint32_t>(target, UINT16_MAX);
      alignment_.push_back({uint16_t(source), uint16_t(target)});
    } else if (stray.empty() || contains(token, '=')) {
      stray = token;
    }
  }
  if (stray.empty()) return true;
  const bool is_feature = contains(stray, '=');
  report(is_feature ? Problem::kUnreadable : Problem::kStopsDecoder,
         "the alignment (field " + std::string(layout.format == Format::cdec ? "5" : "4") + ") holds " +
             in_quotes(stray) + ". Write alignment points such as 0-1 there, and features in their own field.");
  return !is_feature;
}

bool Reader::add_value(View name, double value) {
  uint32_t id = table.features.find(name);
  if (id == kNone) {
    if (layout.taken.count(std::string(name)))
      return fail("the rule already has " + std::string(name) +
                  ". Annotate the original table, or give the feature another name.");
    id = table.features.add(name);
  }
  if (const size_t earlier = std::find(names_.begin(), names_.end(), id) - names_.begin(); earlier < names_.size()) {
    report(Problem::kMisread, "the rule has " + in_quotes(name) + " twice, and only the last counts. Remove one.");
    values_[earlier] = value;
  } else {
    names_.push_back(id), values_.push_back(value);
  }
  return true;
}

bool Reader::add_rule(View tail) {
  if (std::max({source_.size(), target_.size(), alignment_.size()}) >= UINT16_MAX ||
      nonterminal_labels_.size() > UINT8_MAX)
    return fail("the rule has over 65,000 symbols or alignment points, or over 255 nonterminals. Remove it.");
  if (is_full() || table.labels.size() >> 23)
    return fail("the table is too large. Filter it into per-sentence grammars with mtfeat annotate --source.");
  if (names_ != previous_names_) {
    rule_.names = table.name_lists.add({reinterpret_cast<const char*>(names_.data()), names_.size() * sizeof names_[0]});
    previous_names_ = names_;
  }
  rule_.target = uint32_t(table.symbols.size), rule_.target_size = uint16_t(target_.size());
  rule_.first_point = uint32_t(table.alignment_points.size), rule_.point_count = uint16_t(alignment_.size());
  rule_.values = uint32_t(table.scores.size);
  rule_.arity = uint8_t(nonterminal_labels_.size());
  rule_.tail = table.tails.add(is_checked_ ? View() : trim_right(tail));
  table.symbols.append(target_.data(), target_.size());
  table.alignment_points.append(alignment_.data(), alignment_.size());
  table.scores.append(values_.data(), values_.size());
  table.rules.push_back(rule_);
  line_numbers.push_back(line_);
  return true;
}

}  // namespace mtfeat
