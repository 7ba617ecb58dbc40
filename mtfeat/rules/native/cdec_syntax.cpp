// [LHS] ||| source ||| target ||| features ||| alignment ||| tree
#include <algorithm>
#include <bitset>

#include "block.h"

namespace mtfeat {
namespace {

// The sizes of cdec's buffers, which it does not check.
constexpr size_t kMaxSymbols = 200, kMaxFeatures = 10000, kMaxLinks = 2000, kMaxIndex = 99;

bool is_label(Text text) {
  return !text.empty() && std::none_of(text.begin(), text.end(), [](char c) {
    return c == '[' || c == ']' || c == ',' || is_space(c);
  });
}

int gap_index(Text text) {
  int index = to_index(text);
  return index > 0 && size_t(index) <= kMaxIndex && text[0] != '0' ? index : 0;
}

struct Gap {
  Text label;     // empty in [1]
  int index = 0;  // 0 in [X]
};

bool read_gap(Text token, bool in_target, Gap& gap) {
  if (!is_bracketed(token)) return false;
  if (token.size() == 5 && token[1] == 'X' && token[2] == ',' && is_digit(token[3])) {  // nearly every gap
    gap = {token.substr(1, 1), token[3] - '0'};
    return gap.index > 0;
  }
  Text inner = token.substr(1, token.size() - 2);
  size_t comma = inner.find(',');
  if (comma != Text::npos) {
    gap = {inner.substr(0, comma), gap_index(inner.substr(comma + 1))};
    return is_label(gap.label) && gap.index;
  }
  gap = in_target ? Gap{{}, gap_index(inner)} : Gap{inner, 0};
  return in_target ? gap.index > 0 : is_label(inner);
}

size_t count_tokens(Text text) {
  size_t count = 0;
  while (!next_token(text).empty()) ++count;
  return count;
}

bool ends_feature(char c) { return is_space(c) || c == ';'; }

bool is_tree(Text text) {
  return text[0] == '(' && std::count(text.begin(), text.end(), '(') == std::count(text.begin(), text.end(), ')');
}

}  // namespace

bool Block::read_cdec(Rule& rule) {
  Text head = trim(fields_[0]);
  if (!head.empty() && head[0] == '#') return fail("cdec allows no comments in a grammar. Remove the line.");
  if (fields_.size() < 2 || !is_bracketed(head) || !is_label(head.substr(1, head.size() - 2)))
    return fail("cannot read " + quote(rule.text) +
                " as a cdec rule. Write: [X] ||| source ||| target ||| Name=value, with spaces round each |||");
  if (fields_.size() > 6) return fail("the rule has over six fields. Write the word ||| as &#124;&#124;&#124;");
  if (is_space(rule.text[0])) warn("cdec does not use a rule that starts with a space. Remove the space.");
  size_t count = fields_.size();
  rule.slots[kScores] = slot_after(3, rule.text);
  if (!find_side(trim(fields_[1]), rule)) return false;
  if (!read_cdec_target(count > 2 ? fields_[2] : Text(), sides[rule.side])) return false;
  if (count > 3 && !read_cdec_features(fields_[3])) return false;
  if (count > 4 && !read_alignment(fields_[4])) return false;
  if (count > 4 && fields_[4].size() > kMaxLinks && count_tokens(fields_[4]) > kMaxLinks)
    return fail("the rule has over 2,000 links, cdec's limit. Remove it.");
  if (count > 5 && !trim(fields_[5]).empty() && !is_tree(trim(fields_[5])))
    return fail("field 6 holds " + quote(trim(fields_[5])) + ". cdec takes only a bracketed tree there.");
  return true;
}

bool Block::read_cdec_source(Side& side) {
  Text rest = side.text;
  for (Text token; !(token = next_token(rest)).empty();) {
    Gap gap;
    if (read_gap(token, false, gap)) {
      side.labels.push_back(gap.label);
      if (gap.index && size_t(gap.index) != side.labels.size())
        return fail("the source gap " + quote(token) + " is out of order. Number the gaps 1, 2, ... from the left.");
      token = {};
    }
    side.symbols.push_back(token);
  }
  if (side.symbols.size() > kMaxSymbols || side.labels.size() > kMaxIndex)
    return fail("the source side has over 200 symbols or 99 gaps, cdec's limits. Remove the rule.");
  return true;
}

bool Block::read_cdec_target(Text target, const Side& side) {
  if (target.size() > 2 * kMaxSymbols && count_tokens(target) > kMaxSymbols)
    return fail("the target side has over 200 symbols, cdec's limit. Remove the rule.");
  std::bitset<kMaxIndex + 1> used;
  size_t gaps = 0;
  for (size_t at; (at = target.find('[')) != Text::npos;) {
    bool starts_token = at > 0 && is_space(target[at - 1]);
    target.remove_prefix(at);
    Text token = next_token(target);
    Gap gap;
    if (!starts_token || !read_gap(token, true, gap)) continue;
    if (size_t(gap.index) > side.labels.size())
      return fail("the target gap " + quote(token) +
                  " has no source gap. If it is a word, write its brackets as &#91; and &#93;");
    if (used[gap.index]) return fail("the target uses the gap " + quote(token) + " twice. Use each gap once.");
    if (!gap.label.empty() && gap.label != side.labels[gap.index - 1])
      return fail("the target gap " + quote(token) + " has another label in the source. Make the two agree.");
    used[gap.index] = true;
    ++gaps;
  }
  for (size_t index = 1; gaps < side.labels.size(); ++index)
    if (!used[index])
      return fail("cdec reads " + quote("[" + std::string(side.labels[index - 1]) + "]") +
                  " in the source as a gap, and the target lacks it. If it is a word, write its brackets as "
                  "&#91; and &#93;");
  return true;
}

// Lines repeat their names, so `line_names_` keeps the last line's, each with its "=", to compare with.
bool Block::read_cdec_features(Text field) {
  const char *p = field.data(), *end = end_of(field);
  for (size_t position = 0, named = 0;; ++position) {
    while (p < end && ends_feature(*p)) ++p;
    if (p == end) return true;
    if (position == kMaxFeatures) return fail("the rule has over 10,000 features, cdec's limit. Remove some.");
    const char* begin = p;
    auto token = [&] { return between(begin, std::find_if(begin, end, ends_feature)); };
    if (named < line_names_.size() && starts_with(p, end, line_names_[named])) {
      p += line_names_[named++].size();
    } else if (size_t equals = token().find('='); equals != Text::npos && equals > 0) {
      Text name(p, equals + 1);
      if (!add_name(name.substr(0, equals))) return false;
      line_names_.resize(named);
      if (std::find(line_names_.begin(), line_names_.end(), name) != line_names_.end()) {
        warn("the rule has " + quote(name.substr(0, equals)) + " twice, and only the last counts. Remove one.");
      } else {
        line_names_.push_back(name);
        ++named;
      }
      p += name.size();
    } else if (position > kMaxIndex) {
      return fail("cdec takes a value without a name only among the first 100 features. Write Name=value.");
    }
    p = skip_number(p, end, false);
    if (!p || (p < end && !ends_feature(*p)))
      return fail("the features (field 4) hold " + quote(token()) +
                  ". Write Name=value, with a finite number that has a digit before its point.");
  }
}

}  // namespace mtfeat
