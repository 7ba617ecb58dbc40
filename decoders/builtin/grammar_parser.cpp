#include "grammar_parser.h"

#include "lm_state.h"
#include "text.h"

namespace mtfeat {
namespace {

constexpr size_t kMaxSymbols = 200, kMaxFeatures = 10'000;  // cdec's limits
constexpr std::string_view kSeparator = "|||";

struct Bracket {
  std::string_view label;
  int index = 0;  // 0 where none is written
};

int parse_index(std::string_view text) {
  if (text.empty() || text.size() > 2 || text[0] == '0' || !is_digit(text[0]) || !is_digit(text.back())) return 0;
  return text.size() == 1 ? text[0] - '0' : (text[0] - '0') * 10 + text[1] - '0';
}

// [LABEL] or [LABEL,n]
bool parse_bracket(std::string_view token, Bracket& bracket) {
  if (token.size() < 3 || token.front() != '[' || token.back() != ']') return false;
  const std::string_view inside = token.substr(1, token.size() - 2);
  const size_t comma = inside.find(',');
  bracket = {inside.substr(0, comma), comma == inside.npos ? 0 : parse_index(inside.substr(comma + 1))};
  return !bracket.label.empty() && bracket.label.find_first_of("[]") == inside.npos &&
         (comma == inside.npos || bracket.index);
}

// [n] or [LABEL,n]
bool parse_target_gap(std::string_view token, Bracket& bracket) {
  if (!parse_bracket(token, bracket)) return false;
  if (!bracket.index) bracket = {{}, parse_index(bracket.label)};
  return bracket.index;
}

}  // namespace

void GrammarParser::fail(const std::string& message) const { throw ParseError(message, line_); }

void GrammarParser::feed(std::string_view lines, size_t first_line) {
  for (line_ = first_line; !lines.empty(); ++line_) read_rule(take_line(lines));
}

uint16_t GrammarParser::add_label(std::string_view label) {
  const uint32_t id = labels_.add(label);
  if (id > UINT16_MAX) fail("the grammar has over 65,536 labels. Use cdec for it.");
  return uint16_t(id);
}

void GrammarParser::read_rule(std::string_view line) {
  const bool indented = !line.empty() && is_blank(line[0]);
  const std::string_view first = take_token(line);
  if (first.empty()) return;
  if (indented) fail("to cdec an indented rule is a coarse-to-fine refinement, which is not supported. Unindent it.");
  Bracket left;
  if (!parse_bracket(first, left) || left.index || take_token(line) != kSeparator)
    fail("not a cdec rule. Write '[X] ||| source ||| target ||| features', or use mtfeat convert on a Moses table.");
  if (std::max({values_.size(), targets_.size(), rules_.size()}) > kNone - 2 * kMaxFeatures)
    fail("the grammar is too large. Cut it into per-sentence grammars with mtfeat annotate --source.");
  Rule rule{};
  rule.label = add_label(left.label);
  read_source(line);
  rule.gaps = uint8_t(gap_labels_.size());
  rule.source_words = uint8_t(source_.size() - rule.gaps);
  read_target(line, rule);
  read_features(line, rule);
  store_source();
  rules_.push_back(rule);
}

void GrammarParser::read_source(std::string_view& line) {
  source_.clear(), gap_labels_.clear();
  for (std::string_view token; !(token = take_token(line)).empty() && token != kSeparator;) {
    Bracket gap;
    if (!parse_bracket(token, gap)) {
      source_.push_back(Symbol(words_.add(token)));
      continue;
    }
    gap_labels_.push_back(add_label(gap.label));
    source_.push_back(gap_symbol(gap_labels_.back()));
    if (gap.index && size_t(gap.index) != gap_labels_.size())
      fail("the source gap " + in_quotes(token) + " is out of order. Number the gaps 1, 2 from the left.");
  }
  if (gap_labels_.size() > kMaxGaps) fail("the built-in decoder takes at most two gaps a rule. Use cdec for more.");
  if (source_.size() > kMaxSymbols) fail("the source side has over 200 symbols. Remove the rule.");
}

void GrammarParser::read_target(std::string_view& line, Rule& rule) {
  rule.target = uint32_t(targets_.size());
  bool used[kMaxGaps] = {};
  for (std::string_view token; !(token = take_token(line)).empty() && token != kSeparator;) {
    Bracket gap;
    if (!parse_target_gap(token, gap)) {
      targets_.push_back(Symbol(words_.add(token)));
      continue;
    }
    const int position = gap.index - 1;
    if (position >= rule.gaps || used[position] ||
        (!gap.label.empty() && gap.label != labels_.view()[gap_labels_[position]]))
      fail("the target gap " + in_quotes(token) + " matches no unused source gap. Use each source gap once.");
    used[position] = true;
    targets_.push_back(gap_symbol(position));
  }
  for (int position = 0; position < rule.gaps; ++position)
    if (!used[position])
      fail("the source gap " + in_quotes("[" + std::string(labels_.view()[gap_labels_[position]]) + "]") +
           " is missing from the target. If it is a word, escape its brackets as &#91; and &#93;.");
  if (targets_.size() - rule.target > kMaxSymbols) fail("the target side has over 200 symbols. Remove the rule.");
  rule.target_size = uint8_t(targets_.size() - rule.target);
}

void GrammarParser::read_features(std::string_view line, Rule& rule) {
  rule.values = uint32_t(values_.size());
  line_names_.clear();
  size_t position = 0;
  for (std::string_view token; !(token = take_token(line)).empty() && token != kSeparator;) {
    while (!token.empty()) {
      const size_t end = std::min(token.find(';'), token.size());
      if (end) read_feature(token.substr(0, end), position++, rule);
      token.remove_prefix(std::min(end + 1, token.size()));
    }
  }
  if (line.substr(0, line.find(kSeparator)).find('=') != line.npos)
    fail("a feature stands after the alignment. Move it to the fourth field.");
  store_features(rule);
}

void GrammarParser::read_feature(std::string_view text, size_t position, const Rule& rule) {
  const size_t equals = text.find('=');
  float value;
  if (equals == 0 || !parse_number(equals == text.npos ? text : text.substr(equals + 1), value))
    fail("cannot read the feature " + in_quotes(text) + ". Write Name=value, with a finite number.");
  if (position >= kMaxFeatures) fail("the rule has over 10,000 features. Use fewer.");
  const std::string unnamed = equals == text.npos ? "PhraseModel_" + std::to_string(position) : "";
  const std::string_view name = equals == text.npos ? unnamed : text.substr(0, equals);
  const size_t count = line_names_.size();
  const bool as_before = count < previous_names_.size() && features_.view()[previous_names_[count]] == name;
  const uint32_t id = as_before ? previous_names_[count] : features_.add(name);
  const size_t earlier = std::find(line_names_.begin(), line_names_.end(), id) - line_names_.begin();
  if (earlier < count) {
    values_[rule.values + earlier] = value;  // as in cdec, the last of a repeated name counts
  } else {
    line_names_.push_back(id);
    values_.push_back(value);
  }
}

void GrammarParser::store_features(Rule& rule) {
  if (line_names_ != previous_names_) {
    const auto [list, added] = name_lists_.try_emplace(line_names_, uint32_t(names_.size()));
    if (added) names_.insert(names_.end(), line_names_.begin(), line_names_.end());
    previous_list_ = list->second;
    previous_names_ = line_names_;
  }
  rule.names = previous_list_;
  rule.feature_count = uint16_t(line_names_.size());
}

void GrammarParser::store_source() {
  if (side_ == sides_.end() || side_->first != source_) side_ = sides_.try_emplace(source_).first;
  side_->second.push_back(uint32_t(rules_.size()));
}

void GrammarParser::add_pass_through(std::string_view label, std::string_view word) {
  source_ = {Symbol(words_.add(word))};
  if (sides_.count(source_)) return;
  Rule rule{};
  rule.label = add_label(label);
  rule.target = uint32_t(targets_.size());
  rule.source_words = rule.target_size = 1;
  targets_.push_back(source_[0]);
  read_features("PassThrough=1", rule);
  store_source();
  rules_.push_back(rule);
}

// This does not depend on the weights, so it is done once, here.
void GrammarParser::estimate_targets(const std::vector<Word>& lm_words) {
  NgramCache ngrams(model_);
  for (Rule& rule : rules_) {
    LmState<kMaxOrder - 1> run;
    double estimate = 0;
    for (Symbol symbol : Array<Symbol>{targets_.data() + rule.target, rule.target_size}) {
      if (symbol < 0) {
        run = {};
      } else {
        run.append(ngrams, lm_words[symbol], estimate);
        rule.unknown_words += lm_words[symbol] == kUnknownWord;
      }
    }
    rule.lm_estimate = float(estimate);
  }
}

// Breadth first over the sorted sides, so that a node's children are neighbours. Puts the rules in that order.
std::vector<TrieNode> GrammarParser::build_trie() {
  struct Range {
    decltype(sides_)::iterator first, last;
    size_t depth;
  };
  std::vector<TrieNode> trie(1);
  std::vector<Range> ranges{{sides_.begin(), sides_.end(), 0}};
  std::vector<Rule> ordered;
  ordered.reserve(rules_.size());
  for (size_t node = 0; node < trie.size(); ++node) {
    auto [first, last, depth] = ranges[node];
    const size_t first_rule = ordered.size(), first_child = trie.size();
    if (first != last && first->first.size() == depth) {
      for (uint32_t rule : first++->second) ordered.push_back(rules_[rule]);
      std::stable_sort(ordered.begin() + first_rule, ordered.end(),
                       [](const Rule& a, const Rule& b) { return a.label < b.label; });
    }
    while (first != last) {
      const auto start = first;
      while (first != last && first->first[depth] == start->first[depth]) ++first;
      trie.push_back({start->first[depth], 0, 0, 0, 0});
      ranges.push_back({start, first, depth + 1});
    }
    trie[node] = {trie[node].symbol, uint32_t(first_child), uint32_t(trie.size() - first_child),
                  uint32_t(first_rule), uint32_t(ordered.size() - first_rule)};
  }
  rules_.swap(ordered);
  sides_.clear();
  side_ = sides_.end();
  return trie;
}

std::string GrammarParser::finish() {
  const Vocabulary words = words_.view();
  std::vector<Word> lm_words(words.size());
  for (uint32_t id = 0; id < words.size(); ++id) lm_words[id] = model_.word(words[id]);
  estimate_targets(lm_words);
  const std::vector<TrieNode> trie = build_trie();
  BlobWriter blob;
  words_.write(blob), labels_.write(blob), features_.write(blob);
  blob.add(lm_words), blob.add(trie), blob.add(rules_), blob.add(targets_), blob.add(names_), blob.add(values_);
  return blob.take();
}

}  // namespace mtfeat
