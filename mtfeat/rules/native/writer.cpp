#include "writer.h"

#include <utility>

namespace mtfeat {
namespace {

// Moses takes the logarithm of what it reads.
void append_dense(std::string& out, double value) {
  out += ' ';
  if (std::isnan(value)) append_number(out, 1);
  else append_number(out, value <= kMosesFloor ? 0 : std::exp(value));
}

void append_named(std::string& out, View name, double value, Format format) {
  out += ' ';
  out += name;
  out += format == Format::cdec ? '=' : ' ';
  append_number(out, value);
}

class Writer {
 public:
  Writer(const Table& table, const Style& style) : table_(table), style_(style) {}

  void write_cdec(const Rule& rule) {
    if (rule.indented) out += ' ';
    out += '[';
    out += label(rule.label);
    out += "] |||";
    nonterminals_.clear();
    for (Symbol symbol : table_.source(rule.side)) {
      if (symbol >= 0) continue;
      const std::string index = std::to_string(nonterminals_.size() + 1);
      nonterminals_.push_back("[" + std::string(label(nonterminal_number(symbol))) + "," + index + "]");
    }
    append_sides(rule, "", "");
    const Slice<uint32_t> names = table_.names(rule);
    for (size_t at = 0; at < names.size; ++at) append_named(out, feature(names[at]), table_.values(rule)[at], Format::cdec);
    out += style_.constants;
    alignment_.assign(table_.alignment(rule).begin(), table_.alignment(rule).end());
    append_alignment_and_tail(rule);
  }

  void write_moses(const Rule& rule) {
    const size_t start = out.size();
    const Slice<Symbol> source = table_.source(rule.side);
    const Slice<Symbol> target = table_.target(rule);
    View written = table_.side_texts[rule.side];  // it alone has the source labels
    nonterminals_.clear();
    alignment_.clear();
    for (uint16_t at = 0; at < source.size; ++at) {
      const View token = take_token(written);
      if (source[at] >= 0) continue;
      const auto partner = std::find(target.begin(), target.end(), nonterminal_symbol(uint32_t(nonterminals_.size())));
      alignment_.push_back({at, uint16_t(partner - target.begin())});
      if (style_.converted) nonterminals_.push_back("[X][" + std::string(label(nonterminal_number(source[at]))) + "]");
      else nonterminals_.emplace_back(token);
    }
    for (AlignmentPoint point : table_.alignment(rule))
      if (!style_.converted ||
          (point.source < source.size && point.target < target.size &&
           source[point.source] >= 0 && target[point.target] >= 0))
        alignment_.push_back(point);
    if (style_.converted || rule.arity)
      std::sort(alignment_.begin(), alignment_.end(),
                [](AlignmentPoint a, AlignmentPoint b) { return a.source != b.source ? a.source < b.source : a.target < b.target; });
    if (style_.format == Format::moses_phrase) append_sides(rule, "", "");
    else append_sides(rule, style_.converted ? " [X]" : written, " [" + std::string(label(rule.label)) + "]");
    out.erase(start, 1);
    append_moses_values(rule);
  }

  std::string out;

 private:
  View word(uint32_t id) const { return style_.words.empty() ? table_.words[id] : View(style_.words[id]); }
  View label(uint32_t id) const { return style_.labels.empty() ? table_.labels[id] : View(style_.labels[id]); }
  View feature(uint32_t id) const { return style_.features.empty() ? table_.features[id] : View(style_.features[id]); }

  void append_sides(const Rule& rule, View after_source, View after_target) {
    size_t nonterminal = 0;
    for (Symbol symbol : table_.source(rule.side)) {
      out += ' ';
      out += symbol < 0 ? View(nonterminals_[nonterminal++]) : word(symbol);
    }
    out += after_source;
    out += " |||";
    for (Symbol symbol : table_.target(rule)) {
      out += ' ';
      out += symbol < 0 ? View(nonterminals_[nonterminal_number(symbol)]) : word(symbol);
    }
    out += after_target;
    out += " |||";
  }

  void append_moses_values(const Rule& rule) {
    const Slice<uint32_t> names = table_.names(rule);
    const double* values = table_.values(rule);
    for (uint32_t name : style_.dense) {
      const size_t at = std::find(names.begin(), names.end(), name) - names.begin();
      const double value = at < names.size ? values[at] : 0;
      append_dense(out, style_.converted ? std::clamp(value, -kDenseLimit, kDenseLimit) : value);
    }
    append_alignment_and_tail(rule);
    if (style_.converted && alignment_.empty()) out += ' ';
    const size_t end = out.size();
    for (size_t at = 0; style_.converted && at < names.size; ++at) {  // otherwise they are in the tail
      if (std::count(style_.dense.begin(), style_.dense.end(), names[at])) continue;
      if (out.size() == end) out += " |||  |||";
      append_named(out, feature(names[at]), values[at], style_.format);
    }
  }

  void append_alignment_and_tail(const Rule& rule) {
    out += " |||";
    for (AlignmentPoint point : alignment_) {
      out += ' ';
      out += std::to_string(point.source);
      out += '-';
      out += std::to_string(point.target);
    }
    const View tail = table_.tails[rule.tail];
    if (style_.converted || tail.empty()) return;
    out += " |||";
    out += tail;
  }

  const Table& table_;
  const Style& style_;
  std::vector<std::string> nonterminals_;  // as written, in source order
  std::vector<AlignmentPoint> alignment_;
};

// What the columns add to a line's scores, and to its sparse features.
struct Addition {
  std::string scores, sparse;

  void read(const Column& column, size_t row, Format format, bool as_dense) {
    for (size_t name = 0; as_dense && name < column.width; ++name) append_dense(scores, column.dense_value(row, name));
    column.for_each(row, [&](size_t name, double value) {
      if (!as_dense || name >= column.width) append_named(sparse, column.names[name], value, format);
    });
  }
};

}  // namespace

std::string write_rules(const RuleList& rules, const Style& style) {
  Writer writer(rules.table, style);
  for (size_t index = 0; index < rules.size(); ++index) {
    style.format == Format::cdec ? writer.write_cdec(rules[index]) : writer.write_moses(rules[index]);
    writer.out += '\n';
  }
  return std::move(writer.out);
}

std::string splice(const Reader& reader, const RuleList& rules, const Columns& columns, bool as_dense) {
  for (const Column* column : columns) column->require_rows(rules);
  std::string out;
  if (!reader.lines.empty()) out.reserve((end_of(reader.lines.back().text) - reader.lines[0].text.data()) * 3 / 2);
  std::vector<Addition> added(columns.size());
  std::vector<size_t> rows(columns.size(), SIZE_MAX);  // neighbours share a side's row, which is written once
  const RuleApplications* applications = applications_of(columns);
  auto write_line = [&](size_t rule, uint32_t match) {
    for (size_t at = 0; at < columns.size(); ++at) {
      const size_t row = columns[at]->row(rules, rule, match);
      if (std::exchange(rows[at], row) == row) continue;
      added[at].scores.clear();
      added[at].sparse.clear();
      added[at].read(*columns[at], row, reader.layout.format, as_dense);
    }
    const Line& line = reader.lines.at(rule);
    const char* done = line.text.data();
    View source = line.source;
    for (size_t at = 0; match != kNone && at < rules.source(rules.side_of[rule]).size; ++at) {
      const View token = take_token(source);
      const int32_t position = applications->match(rules.side_of[rule], match)[at];
      if (position < 0 || applications->marks[position].empty()) continue;
      const char* end = end_of(reader.layout.format == Format::cdec || token[0] == '|' ? token : token.substr(0, token.find('|')));
      out += between(std::exchange(done, end), end);
      out += applications->marks[position];
    }
    auto fill = [&](Slot slot, std::string Addition::*part) {
      for (const Addition& addition : added) {
        if ((addition.*part).empty()) continue;
        out += between(std::exchange(done, slot.at), slot.at);
        for (; slot.missing; --slot.missing) out += " |||";
        out += addition.*part;
      }
    };
    fill(line.scores, &Addition::scores);
    fill(line.sparse, &Addition::sparse);
    out += between(done, end_of(line.text));
    out += '\n';
  };
  for (size_t rule = 0; rule < rules.size(); ++rule) {
    const uint32_t count = applications ? applications->match_count(rules.side_of[rule]) : 0;
    if (!count) write_line(rule, kNone);
    for (uint32_t match = 0; match < count; ++match) write_line(rule, match);
  }
  return out;
}

}  // namespace mtfeat
