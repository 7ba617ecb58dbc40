// source ||| target ||| dense scores ||| alignment ||| counts ||| sparse features ||| {{properties}}
#include <algorithm>

#include "common/reader.h"

namespace mtfeat {
namespace {

const char kEscapeBrackets[] = " If it is a word, write its brackets as &#91; and &#93;";
const char kNoLabel[] = "a side does not end in its label, which crashes chart decoding. End both with [X].";
const View kProperties[] = {"Counts", "SourceLabels", "Tree", "SpanLength", "NonTermContext", "Orientation",
                            "TargetPreferences"};
constexpr Symbol kUnpaired = INT32_MIN;  // a target nonterminal, until the alignment tells its source nonterminal

bool is_nonterminal(View token) { return is_bracketed(token) && token.find("][") != View::npos; }

// Takes the left-hand label off the end of a side, if it has one.
View take_label(View& side) {
  View rest = trim_right(side);
  if (rest.empty() || rest.back() != ']') return {};
  const View token = take_last_token(rest);
  if (!is_bracketed(token) || is_nonterminal(token)) return {};
  side = rest;
  return token;
}

bool has_glued_separator(View line) {
  for (View token; !(token = take_token(line)).empty();)
    if (token.size() > 3 && token.find("|||") != View::npos) return true;
  return false;
}

std::string misplaced_nonterminal(View token) {
  return "Moses reads " + in_quotes(token) + " as a nonterminal, which cannot stand here." + kEscapeBrackets;
}

}  // namespace

bool Reader::read_moses(Line& line) {
  if (fields_.size() < 3)
    return fail("cannot read " + in_quotes(line.text) + " as a Moses rule. Write: source ||| target ||| scores");
  line.source = trim(fields_[0]);
  line.scores = slot_after(2, line.text);
  line.sparse = slot_after(5, line.text);
  if (!read_moses_scores(fields_[2], line.text) || !find_side(line.source) || !read_alignment(field(3)) ||
      !read_moses_target(fields_[1], line.source) || !pair_moses_nonterminals() || !read_moses_sparse(field(5)))
    return false;
  if (!is_checked_) check_moses_tail();
  return true;
}

void Reader::check_bars(View word, bool factored) {
  if (factored ? word[0] == '|' : contains(word, '|'))
    report(Problem::kMisread,
           "Moses splits the word " + in_quotes(word) + " at the bar, which separates factors. Write the bar as &#124;");
}

// A nonterminal has a source and a target label. It gets the target's, which constrains derivations.
bool Reader::read_moses_source(View text) {
  const bool chart = layout.format == Format::moses_chart;
  if (take_label(text).empty() && chart) return fail(kNoLabel);
  for (View token; !(token = take_token(text)).empty();) {
    if (chart && is_nonterminal(token)) {
      token.remove_suffix(1);
      const View target_label = token.substr(token.rfind('[') + 1);
      nonterminal_labels_.push_back(table.labels.add(target_label));
      source_.push_back(nonterminal_symbol(nonterminal_labels_.back()));
    } else if (is_bracketed(token)) {
      return fail(misplaced_nonterminal(token));
    } else {
      check_bars(token, layout.source_factors);
      source_.push_back(Symbol(table.words.add(token)));
    }
  }
  return true;
}

bool Reader::read_moses_target(View text, View source) {
  const bool chart = layout.format == Format::moses_chart;
  const View source_label = take_label(source), label = take_label(text);
  if (chart && label.empty()) return fail(kNoLabel);
  if (const View last = source_label.empty() ? label : source_label;
      !chart && !last.empty() && (last != "[X]" || source_label.empty() != label.empty()))
    report(Problem::kMisread,
           "Moses takes the last word, " + in_quotes(last) + ", for a label and drops it." + kEscapeBrackets);
  rule_.label = table.labels.add(label.empty() ? "X" : label.substr(1, label.size() - 2));
  for (View token; !(token = take_token(text)).empty();) {
    if (is_bracketed(token) && !(chart && is_nonterminal(token))) return fail(misplaced_nonterminal(token));
    if (!is_checked_) check_bars(token, layout.target_factors);
    target_.push_back(is_bracketed(token) ? kUnpaired : Symbol(table.words.add(token)));
  }
  return true;
}

// Moves the alignment points between nonterminals into the target's symbols, and keeps those between words.
bool Reader::pair_moses_nonterminals() {
  size_t paired = 0, kept = 0;
  for (const AlignmentPoint point : alignment_) {
    if (point.source < source_.size() && point.target < target_.size() && source_[point.source] < 0 &&
        target_[point.target] == kUnpaired) {
      const auto before = std::count_if(source_.begin(), source_.begin() + point.source, [](Symbol s) { return s < 0; });
      const Symbol nonterminal = nonterminal_symbol(uint32_t(before));
      if (!std::count(target_.begin(), target_.end(), nonterminal)) {
        target_[point.target] = nonterminal;
        ++paired;
        continue;
      }
    }
    alignment_[kept++] = point;
  }
  alignment_.resize(kept);
  return (paired == nonterminal_labels_.size() && !std::count(target_.begin(), target_.end(), kUnpaired)) ||
         fail("the alignment (field 4) does not pair each source nonterminal with one target nonterminal. "
              "Add the missing alignment point.");
}

bool Reader::read_moses_scores(View field, View line) {
  auto refuse = [&](std::string message) {
    return fail(has_glued_separator(line)
                    ? "Moses splits the line at ||| inside a word. Write each bar of a word as &#124;"
                    : std::move(message));
  };
  while (!(field = trim_left(field)).empty()) {
    double value;
    const char* const stop = read_number(field.data(), end_of(field), value);
    if (!stop || (stop != end_of(field) && !is_blank(*stop)))
      return refuse("score " + std::to_string(values_.size() + 1) + " (in field 3) is " + in_quotes(take_token(field)) +
                    ". Write a finite number.");
    const View score = between(field.data(), stop);
    field.remove_prefix(score.size());
    if (value < 0)
      return refuse("the score " + in_quotes(score) +
                    " is negative, and Moses takes its logarithm. If the table holds logarithms, write exp(value).");
    if (value == 0 || value > 3.4e38)
      report(Problem::kMisread, "Moses takes the logarithm of the score " + in_quotes(score) + " and gets " +
                                    (value == 0 ? "-100" : "inf") + ". Write exp(value), or 1 for no value.");
    names_.push_back(uint32_t(values_.size()));
    values_.push_back(value > 0 ? std::max(std::log(value), kMosesFloor) : kMosesFloor);
  }
  return values_.size() == layout.columns ||
         refuse("the rule has " + std::to_string(values_.size()) + " scores, where the table has " +
                std::to_string(layout.columns) + ". Give every rule the same number.");
}

bool Reader::read_moses_sparse(View field) {
  for (View name; !(name = take_token(field)).empty();) {
    double value;
    if (!parse_number(take_token(field), value))
      return fail("the sparse feature " + in_quotes(name) +
                  " (field 6) has no finite value. Write: name value, without '='.");
    if (!add_value(name, value)) return false;
  }
  return true;
}

void Reader::check_moses_tail() {
  View counts = field(4), properties = field(6), token;
  double count;
  while (parse_number(token = take_token(counts), count)) continue;
  if (!token.empty())
    report(Problem::kMisread,
           "Moses ignores " + in_quotes(token) + " among the counts (field 5). Put sparse features in field 6.");
  for (size_t at; (at = properties.find("{{")) != View::npos;) {
    properties.remove_prefix(at + 2);
    const View key = take_token(properties);
    if (!std::count(std::begin(kProperties), std::end(kProperties), key) && key.find("TargetConstituentBoundaries") != 0)
      report(Problem::kMisread,
             "a standard Moses stops at the unknown property " + in_quotes(key) + " (field 7). Remove it.");
  }
}

}  // namespace mtfeat
