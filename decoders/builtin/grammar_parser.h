// From cdec's rule lines to the bytes of a Grammar.
#pragma once

#include <map>

#include "grammar.h"

namespace mtfeat {

class GrammarParser {
 public:
  explicit GrammarParser(const LanguageModel& model) : model_(model) {}

  void feed(std::string_view lines, size_t first_line);
  // A rule that copies the word. It takes any word, even one that the line syntax cannot express.
  void add_pass_through(std::string_view label, std::string_view word);
  std::string finish();

 private:
  void read_rule(std::string_view line);
  void read_source(std::string_view& line);
  void read_target(std::string_view& line, Rule& rule);
  void read_features(std::string_view line, Rule& rule);
  void read_feature(std::string_view text, size_t position, const Rule& rule);
  uint16_t add_label(std::string_view label);
  void store_source();
  void store_features(Rule& rule);
  void estimate_targets(const std::vector<Word>& lm_words);
  std::vector<TrieNode> build_trie();
  [[noreturn]] void fail(const std::string& message) const;

  const LanguageModel& model_;
  VocabularyBuilder words_, labels_, features_;
  std::map<std::vector<Symbol>, std::vector<uint32_t>> sides_;  // the rules of each source side
  std::map<std::vector<uint32_t>, uint32_t> name_lists_;
  std::vector<Rule> rules_;
  std::vector<Symbol> targets_;
  std::vector<uint32_t> names_;
  std::vector<float> values_;
  size_t line_ = 0;

  // The rule being read. Neighbouring lines mostly share their source side and feature names.
  std::vector<Symbol> source_;
  std::vector<uint32_t> gap_labels_, line_names_, previous_names_;
  uint32_t previous_list_ = 0;
  decltype(sides_)::iterator side_ = sides_.end();
};

}  // namespace mtfeat
