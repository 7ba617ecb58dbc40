// source ||| target ||| dense scores ||| alignment ||| counts ||| sparse features ||| {{properties}}
#include <algorithm>

#include "block.h"

namespace mtfeat {
namespace {

const char kEscapeBrackets[] = " If it is a word, write its brackets as &#91; and &#93;";
const char kNoLabel[] = "a side does not end in its label, which crashes chart decoding. End both with [X].";
const Text kProperties[] = {"Counts", "SourceLabels", "Tree", "SpanLength", "NonTermContext", "Orientation",
                            "TargetPreferences"};

bool is_gap(Text token) { return is_bracketed(token) && token.find("][") != Text::npos; }

// Takes the left-hand label off the end of a side.
bool take_label(Text& side) {
  Text rest = side, token = last_token(rest);
  if (!is_bracketed(token) || is_gap(token)) return false;
  side = rest;
  return true;
}

bool has_glued_separator(Text line) {
  for (Text token; !(token = next_token(line)).empty();)
    if (token.size() > 3 && token.find("|||") != Text::npos) return true;
  return false;
}

// Whether the logarithm is sure to be an ordinary number, without parsing the score.
bool is_plainly_positive(Text score) {
  size_t digit = score.find_first_not_of("0.");
  if (score.size() > 20 || digit == Text::npos || !is_digit(score[digit])) return false;
  size_t exponent = score.find_first_of("eE");
  return exponent == Text::npos || score.substr(exponent + 1, 2) == "-0";
}

}  // namespace

bool Block::read_moses(Rule& rule) {
  size_t count = fields_.size();
  if (count < 3)
    return fail("cannot read " + quote(rule.text) + " as a Moses rule. Write: source ||| target ||| scores");
  rule.slots[kScores] = slot_after(2, rule.text);
  rule.slots[kSparse] = slot_after(5, rule.text);
  Text alignment = count > 3 ? fields_[3] : Text(), counts = count > 4 ? fields_[4] : Text();
  if (!read_moses_scores(fields_[2], rule.text) || !find_side(trim(fields_[0]), rule)) return false;
  if (!read_alignment(alignment) || !read_moses_target(fields_[1], alignment, sides[rule.side])) return false;
  for (Text token; !(token = next_token(counts)).empty();)
    if (!is_number(token)) {
      warn("Moses ignores " + quote(token) + " among the counts (field 5). Put sparse features in field 6.");
      break;
    }
  return (count < 6 || read_moses_sparse(fields_[5])) && (count < 7 || read_moses_properties(fields_[6]));
}

void Block::check_bars(Text word, bool factored) {
  if (factored ? word[0] == '|' : contains(word, '|'))
    warn("Moses cuts the word " + quote(word) + " at the bar, which separates factors. Write the bar as &#124;");
}

bool Block::read_moses_source(Side& side) {
  Text rest = side.text;
  bool chart = layout_.format == Format::moses_chart;
  if (!take_label(rest) && chart) return fail(kNoLabel);
  for (Text token; !(token = next_token(rest)).empty();) {
    if (chart && is_gap(token)) {
      side.labels.push_back(token);
      side.symbols.emplace_back();
    } else if (is_bracketed(token)) {
      return fail("Moses reads " + quote(token) + " as a gap, which cannot stand here." + kEscapeBrackets);
    } else {
      check_bars(token, layout_.source_factors);
      side.symbols.push_back(token[0] == '|' ? token : token.substr(0, token.find('|')));
    }
  }
  return true;
}

bool Block::read_moses_target(Text target, Text alignment, const Side& side) {
  bool chart = layout_.format == Format::moses_chart;
  Text source = side.text, whole = target;
  bool source_label = take_label(source), target_label = take_label(target);
  if (chart && !target_label) return fail(kNoLabel);
  if (!chart && (source_label || target_label)) {
    Text labelled = source_label ? side.text : whole, label = last_token(labelled);
    if (label != "[X]" || source_label != target_label)
      warn("Moses takes the last word, " + quote(label) + ", for a label and drops it." + kEscapeBrackets);
  }
  target_.clear();
  size_t gaps = 0;
  for (Text token; !(token = next_token(target)).empty();) {
    if (is_bracketed(token) && !(chart && is_gap(token)))
      return fail("Moses reads " + quote(token) + " as a gap, which cannot stand here." + kEscapeBrackets);
    check_bars(token, layout_.target_factors);
    gaps += is_bracketed(token);
    target_.push_back(token);
  }
  if (!gaps && side.labels.empty()) return true;
  std::vector<bool> paired(side.symbols.size());
  size_t links = 0;
  int from = 0, to = 0;
  for (Text token; !(token = next_token(alignment)).empty() && read_link(token, from, to);) {
    if (size_t(from) >= paired.size() || size_t(to) >= target_.size()) continue;
    if (side.symbols[from].empty() && !paired[from] && is_bracketed(target_[to])) {
      paired[from] = true;
      target_[to] = {};
      ++links;
    }
  }
  return (links == gaps && links == side.labels.size()) ||
         fail("the alignment (field 4) does not pair each source gap with one target gap. Add the missing link.");
}

bool Block::read_moses_scores(Text field, Text line) {
  auto refuse = [&](std::string message) {
    return fail(has_glued_separator(line)
                    ? "Moses splits the line at ||| inside a word. Write each bar of a word as &#124;"
                    : std::move(message));
  };
  int count = 0;
  for (Text score; !(score = next_token(field)).empty();) {
    ++count;
    if (!is_number(score))
      return refuse("score " + std::to_string(count) + " (in field 3) is " + quote(score) + ". Write a finite number.");
    if (is_plainly_positive(score)) continue;
    double value = std::atof(std::string(score).c_str());
    if (value <= 0 || value > 3.4e38)
      warn("Moses takes the logarithm of the score " + quote(score) + " and gets " +
           (value < 0 ? "nan" : value == 0 ? "-100" : "inf") + ". Write exp(value), or 1 for no value.");
  }
  return count == layout_.columns ||
         refuse("the rule has " + std::to_string(count) + " scores, where the table has " +
                std::to_string(layout_.columns) + ". Give every rule the same number.");
}

bool Block::read_moses_sparse(Text field) {
  line_names_.clear();
  for (Text name; !(name = next_token(field)).empty();) {
    if (!is_number(next_token(field)))
      return fail("the sparse feature " + quote(name) +
                  " (field 6) has no finite value. Write: name value, without '='.");
    if (!add_name(name)) return false;
    if (std::find(line_names_.begin(), line_names_.end(), name) != line_names_.end())
      warn("the rule has " + quote(name) + " twice, and only the last counts. Remove one.");
    line_names_.push_back(name);
  }
  return true;
}

bool Block::read_moses_properties(Text field) {
  for (size_t at; (at = field.find("{{")) != Text::npos;) {
    field.remove_prefix(at + 2);
    Text key = next_token(field);
    bool known = std::find(std::begin(kProperties), std::end(kProperties), key) != std::end(kProperties);
    if (!known && key.find("TargetConstituentBoundaries") != 0)
      warn("a standard Moses stops at the unknown property " + quote(key) + " (field 7). Remove it.");
  }
  return true;
}

}  // namespace mtfeat
