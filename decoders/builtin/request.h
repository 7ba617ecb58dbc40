// What Python asks of the search, and what it gets back.
#pragma once

#include "builtin/grammar/scoring.h"

namespace mtfeat {

using Span = std::pair<int, int>;

struct SearchSettings {
  std::array<std::string, kBuiltinCount> builtin_names;  // empty for one that is off
  std::string goal;
  uint32_t pop_limit, span_limit, rule_limit;
};

struct Request {
  const SearchSettings& settings;
  const Weights& weights;
  const LanguageModel& model;
  std::vector<const WeightedGrammar*> grammars;
  std::vector<std::string> words;
  size_t k;
  bool unique, derivation;
};

struct AppliedRule {
  Span span;
  std::vector<Span> gaps;
  std::string text;
  int64_t index;  // in the first grammar's list, or -1 for a rule of another
};

// No texts means that the sentence has no parse.
struct Translations {
  std::vector<std::string> texts, names;
  std::vector<double> features, scores;  // features has a row for each text
  // On request: each rule that is used, once, and the numbers of each text's, parents first.
  std::vector<AppliedRule> applied;
  std::vector<std::vector<uint32_t>> derivations;
};

Translations translate(const Request& request);

}  // namespace mtfeat
