// What Python asks of the search, and what it gets back.
#pragma once

#include <array>
#include <unordered_map>

#include "grammar.h"

namespace mtfeat {

using Weights = std::unordered_map<std::string, double>;
using Span = std::pair<int, int>;

// The features that the decoder works out itself.
enum Builtin { kLanguageModel, kUnknownWords, kWordPenalty, kSourceWordPenalty, kArity0, kBuiltinCount = kArity0 + 3 };

constexpr double kPerWord = -0.43429448190325176;  // cdec's word penalties are -1 / ln 10 a word

struct SearchSettings {
  std::array<std::string, kBuiltinCount> builtin_names;  // empty for one that is off
  std::string goal;
  uint32_t pop_limit, span_limit, rule_limit;
};

// All but the language model's own score, which depends on the context.
inline std::array<double, kBuiltinCount> builtin_values(const Rule& rule) {
  std::array<double, kBuiltinCount> values{};
  values[kUnknownWords] = rule.unknown_words;
  values[kWordPenalty] = kPerWord * (rule.target_size - rule.gaps);
  values[kSourceWordPenalty] = kPerWord * rule.source_words;
  values[kArity0 + rule.gaps] = 1;
  return values;
}

inline double weight_of(const Weights& weights, std::string_view name) {
  const auto found = weights.find(std::string(name));
  return name.empty() || found == weights.end() ? 0 : found->second;
}

struct WeightedGrammar : Grammar {
  WeightedGrammar(std::string_view bytes, const Weights& named, bool glue) : Grammar(bytes), glue(glue) {
    for (uint32_t id = 0; id < features.size(); ++id) weights.push_back(weight_of(named, features[id]));
  }

  std::vector<double> weights;
  bool glue;  // applies only from the first word, and to spans of any length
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
};

// No texts means that the sentence has no parse.
struct Translations {
  std::vector<std::string> texts, names;
  std::vector<double> features, scores;  // features has a row for each text
  std::vector<AppliedRule> derivation;
};

Translations translate(const Request& request);

}  // namespace mtfeat
