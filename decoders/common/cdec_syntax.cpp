// [LHS] ||| source ||| target ||| features ||| alignment ||| tree
#include <algorithm>
#include <bitset>

#include "common/reader.h"

namespace mtfeat {
namespace {

// The sizes of cdec's buffers, which it does not check.
constexpr size_t kMaxSymbols = 200, kMaxFeatures = 10000, kMaxAlignmentPoints = 2000, kMaxIndex = 99;

bool is_label(View text) {
  return !text.empty() && std::none_of(text.begin(), text.end(), [](char c) {
    return c == '[' || c == ']' || c == ',' || is_blank(c);
  });
}

size_t nonterminal_index(View text) {
  size_t index = 0;
  return parse_whole(text, index) && index <= kMaxIndex && text[0] != '0' ? index : 0;
}

struct Nonterminal {
  View label;        // empty in [1]
  size_t index = 0;  // 0 in [X]
};

bool read_nonterminal(View token, bool in_target, Nonterminal& nonterminal) {
  if (!is_bracketed(token)) return false;
  if (token.size() == 5 && token[2] == ',' && token[3] >= '1' && token[3] <= '9') {  // most are like [X,1]
    nonterminal = {token.substr(1, 1), size_t(token[3] - '0')};
    return is_label(nonterminal.label);
  }
  const View inner = token.substr(1, token.size() - 2);
  if (const size_t comma = inner.find(','); comma != View::npos) {
    nonterminal = {inner.substr(0, comma), nonterminal_index(inner.substr(comma + 1))};
    return is_label(nonterminal.label) && nonterminal.index;
  }
  nonterminal = in_target ? Nonterminal{{}, nonterminal_index(inner)} : Nonterminal{inner, 0};
  return in_target ? nonterminal.index > 0 : is_label(inner);
}

bool ends_feature(char c) { return is_blank(c) || c == ';'; }

bool is_tree(View text) {
  return text[0] == '(' && std::count(text.begin(), text.end(), '(') == std::count(text.begin(), text.end(), ')');
}

}  // namespace

bool Reader::read_cdec(Line& line) {
  const View head = trim(fields_[0]), tree = trim(field(5));
  if (!head.empty() && head[0] == '#') return fail("cdec allows no comments in a grammar. Remove the line.");
  if (fields_.size() < 2 || !is_bracketed(head) || !is_label(head.substr(1, head.size() - 2)))
    return fail("cannot read " + in_quotes(line.text) +
                " as a cdec rule. Write: [X] ||| source ||| target ||| Name=value, with spaces round each |||. "
                "For a Moses table, use mtfeat convert.");
  const View label = head.substr(1, head.size() - 2);
  if (!table.labels.size() || !same_text(label, table.labels[rule_.label])) rule_.label = table.labels.add(label);
  rule_.indented = is_blank(line.text[0]);
  if (rule_.indented) report(Problem::kMisread, "cdec does not use a rule that starts with a space. Remove the space.");
  if (fields_.size() > 6)
    report(Problem::kStopsDecoder, "the rule has over six fields. Write the word ||| as &#124;&#124;&#124;");
  else if (!tree.empty() && !is_tree(tree))
    report(Problem::kStopsDecoder, "field 6 holds " + in_quotes(tree) + ". cdec takes only a bracketed tree there.");
  line.source = trim(fields_[1]);
  line.scores = line.sparse = slot_after(3, line.text);
  if (!find_side(line.source) || !read_cdec_target(field(2)) || !read_cdec_features(field(3)) ||
      !read_alignment(field(4)))
    return false;
  if (alignment_.size() > kMaxAlignmentPoints)
    report(Problem::kStopsDecoder, "the rule has over 2,000 alignment points, cdec's limit. Remove it.");
  return true;
}

bool Reader::read_cdec_source(View text) {
  for (View token; !(token = take_token(text)).empty();) {
    Nonterminal nonterminal;
    if (!read_nonterminal(token, false, nonterminal)) {
      source_.push_back(Symbol(table.words.add(token)));
      continue;
    }
    source_.push_back(nonterminal_symbol(nonterminal_labels_.emplace_back(table.labels.add(nonterminal.label))));
    if (nonterminal.index && nonterminal.index != nonterminal_labels_.size())
      return fail("the source nonterminal " + in_quotes(token) +
                  " is out of order. Number the nonterminals 1, 2, ... from the left.");
  }
  return (source_.size() <= kMaxSymbols && nonterminal_labels_.size() <= kMaxIndex) ||
         fail("the source side has over 200 symbols or 99 nonterminals, cdec's limits. Remove the rule.");
}

bool Reader::read_cdec_target(View text) {
  std::bitset<kMaxIndex + 1> used;
  for (View token; !(token = take_token(text)).empty();) {
    Nonterminal nonterminal;
    if (!read_nonterminal(token, true, nonterminal)) {
      target_.push_back(Symbol(table.words.add(token)));
      continue;
    }
    if (nonterminal.index > nonterminal_labels_.size())
      return fail("the target nonterminal " + in_quotes(token) +
                  " has no source nonterminal. If it is a word, write its brackets as &#91; and &#93;");
    if (used[nonterminal.index])
      return fail("the target uses the nonterminal " + in_quotes(token) + " twice. Use each nonterminal once.");
    if (!nonterminal.label.empty() && !same_text(nonterminal.label, table.labels[nonterminal_labels_[nonterminal.index - 1]]))
      return fail("the target nonterminal " + in_quotes(token) +
                  " has another label in the source. Make the two agree.");
    used[nonterminal.index] = true;
    target_.push_back(nonterminal_symbol(uint32_t(nonterminal.index - 1)));
  }
  for (size_t index = 1; index <= nonterminal_labels_.size(); ++index)
    if (!used[index])
      return fail("cdec reads " + in_quotes("[" + std::string(table.labels[nonterminal_labels_[index - 1]]) + "]") +
                  " in the source as a nonterminal, and the target lacks it. If it is a word, write its brackets as "
                  "&#91; and &#93;");
  return target_.size() <= kMaxSymbols || fail("the target side has over 200 symbols, cdec's limit. Remove the rule.");
}

bool Reader::read_cdec_features(View field) {
  // Most lines have only the features of the line before.
  for (const uint32_t id : previous_names_) {
    double value;
    if (!take_usual_feature(field, table.features[id], value)) break;
    names_.push_back(id);
    values_.push_back(value);
  }
  const char* p = field.data();
  const char* const end = end_of(field);
  for (size_t position = names_.size();; ++position) {
    while (p < end && ends_feature(*p)) ++p;
    if (p == end) return true;
    if (position == kMaxFeatures) return fail("the rule has over 10,000 features, cdec's limit. Remove some.");
    auto token = [begin = p, end] { return between(begin, std::find_if(begin, end, ends_feature)); };
    auto complaint = [&](const char* cure) { return "the features (field 4) hold " + in_quotes(token()) + cure; };
    const size_t equals = token().find('=');
    const View name = equals == View::npos ? View() : View(p, equals);
    const char* number = name.empty() ? p : p + name.size() + 1;
    double value;
    p = read_number(number, end, value);
    if (!p || (p < end && !ends_feature(*p))) return fail(complaint(". Write Name=value, with a finite number."));
    if (number[*number == '-' || *number == '+'] == '.')
      report(Problem::kStopsDecoder, complaint(". cdec needs a digit before the point."));
    if (name.empty() && position > kMaxIndex)
      report(Problem::kStopsDecoder, "cdec takes a value without a name only among the first 100 features. Write Name=value.");
    if (!(name.empty() ? add_value("PhraseModel_" + std::to_string(position), value) : add_value(name, value))) return false;
  }
}

}  // namespace mtfeat
