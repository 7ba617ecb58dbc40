// Writes rules as text: whole lines from a parsed table, or values spliced into the lines that were read.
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

// Appends rules to `out`, without line ends. A rule's tail is the text of its fields after the alignment.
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
    const View source_label = collect_moses_nonterminals(rule);
    collect_word_alignment(rule);

    if (style_.format == Format::moses_phrase) {
      append_sides(rule, "", "");
    } else {
      const std::string target_label = " [" + std::string(label(rule.label)) + "]";
      append_sides(rule, style_.converted ? " [X]" : source_label, target_label);
    }
    out.erase(start, 1);  // the space before the first symbol
    append_moses_values(rule);
  }

  std::string out;

 private:
  View word(uint32_t id) const { return style_.words.empty() ? table_.words[id] : View(style_.words[id]); }
  View label(uint32_t id) const { return style_.labels.empty() ? table_.labels[id] : View(style_.labels[id]); }
  View feature(uint32_t id) const { return style_.features.empty() ? table_.features[id] : View(style_.features[id]); }

  // Spells the nonterminals, as in "[X][NP]", and starts the alignment with their points, by which Moses pairs them.
  // Returns what follows the symbols in the source side's text, which is its label.
  View collect_moses_nonterminals(const Rule& rule) {
    const Slice<Symbol> source = table_.source(rule.side);
    const Slice<Symbol> target = table_.target(rule);
    View written = table_.side_texts[rule.side];  // only the text has the source labels
    nonterminals_.clear();
    alignment_.clear();
    for (uint16_t at = 0; at < source.size; ++at) {
      const View token = take_token(written);
      if (source[at] >= 0) continue;
      const Symbol in_target = nonterminal_symbol(uint32_t(nonterminals_.size()));
      const auto partner = std::find(target.begin(), target.end(), in_target);
      alignment_.push_back({at, uint16_t(partner - target.begin())});
      if (style_.converted) nonterminals_.push_back("[X][" + std::string(label(nonterminal_number(source[at]))) + "]");
      else nonterminals_.emplace_back(token);
    }
    return written;
  }

  // Adds the rule's own alignment points. Of a cdec rule's, Moses takes only those between two words.
  void collect_word_alignment(const Rule& rule) {
    const Slice<Symbol> source = table_.source(rule.side);
    const Slice<Symbol> target = table_.target(rule);
    for (AlignmentPoint point : table_.alignment(rule)) {
      const bool is_inside = point.source < source.size && point.target < target.size;
      const bool joins_words = is_inside && source[point.source] >= 0 && target[point.target] >= 0;
      if (joins_words || !style_.converted) alignment_.push_back(point);
    }
    if (!style_.converted && !rule.arity) return;  // a phrase pair keeps the order that it was read in
    std::sort(alignment_.begin(), alignment_.end(), [](AlignmentPoint a, AlignmentPoint b) {
      return a.source != b.source ? a.source < b.source : a.target < b.target;
    });
  }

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
    if (!style_.converted) return;  // the sparse features were in the tail

    const size_t end = out.size();
    for (size_t at = 0; at < names.size; ++at) {
      if (std::count(style_.dense.begin(), style_.dense.end(), names[at])) continue;
      if (out.size() == end) out += " |||  |||";  // an empty field of counts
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
  std::string scores;
  std::string sparse;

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
    if (style.format == Format::cdec) writer.write_cdec(rules[index]);
    else writer.write_moses(rules[index]);
    writer.out += '\n';
  }
  return std::move(writer.out);
}

std::string splice(const Reader& reader, const RuleList& rules, const Columns& columns, bool as_dense) {
  for (const Column* column : columns) column->require_rows(rules);
  std::string out;
  if (!reader.lines.empty()) {
    const size_t input_bytes = end_of(reader.lines.back().text) - reader.lines[0].text.data();
    out.reserve(input_bytes * 3 / 2);  // a guess at what the values add
  }
  std::vector<Addition> added(columns.size());
  // The row of each column that `added` holds. Neighbouring rules often share one, which is then formatted once.
  std::vector<size_t> rows(columns.size(), SIZE_MAX);
  const RuleApplications* applications = applications_of(columns);
  // Writes a rule's line for one of its matches in the sentence, or for kNone if no column is span-specific.
  auto write_line = [&](size_t rule, uint32_t match) {
    for (size_t at = 0; at < columns.size(); ++at) {
      const size_t row = columns[at]->row(rules, rule, match);
      if (std::exchange(rows[at], row) == row) continue;
      added[at].scores.clear();
      added[at].sparse.clear();
      added[at].read(*columns[at], row, reader.layout.format, as_dense);
    }
    const Line& line = reader.lines.at(rule);
    const char* done = line.text.data();  // the line has been copied up to here
    auto copy_up_to = [&](const char* end) {
      out += between(done, end);
      done = end;
    };

    // Mark the source words with their positions. In Moses's syntax the mark follows the first factor.
    View source = line.source;
    for (size_t at = 0; match != kNone && at < rules.source(rules.side_of[rule]).size; ++at) {
      const View token = take_token(source);
      const int32_t position = applications->match(rules.side_of[rule], match)[at];
      if (position < 0 || applications->marks[position].empty()) continue;
      const bool has_factors = reader.layout.format != Format::cdec && token[0] != '|';
      copy_up_to(end_of(has_factors ? token.substr(0, token.find('|')) : token));
      out += applications->marks[position];
    }
    // Insert the values at the end of a field, after any separators that a short line lacks.
    auto fill = [&](Slot slot, std::string Addition::*part) {
      for (const Addition& addition : added) {
        if ((addition.*part).empty()) continue;
        copy_up_to(slot.at);
        for (; slot.missing; --slot.missing) out += " |||";
        out += addition.*part;
      }
    };
    fill(line.scores, &Addition::scores);
    fill(line.sparse, &Addition::sparse);
    copy_up_to(end_of(line.text));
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
