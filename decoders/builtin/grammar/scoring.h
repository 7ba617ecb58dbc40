// A rule's features, and their sum under the weights.
#pragma once

#include <array>

#include "builtin/grammar/grammar.h"

namespace mtfeat {

// The features that the decoder works out itself.
enum Builtin { kLanguageModel, kUnknownWords, kWordPenalty, kSourceWordPenalty, kArity0, kBuiltinCount = kArity0 + 3 };

constexpr double kPerWord = -0.43429448190325176;  // cdec's word penalties are -1 / ln 10 a word

// All but the language model's own score, which depends on the context.
inline std::array<double, kBuiltinCount> builtin_values(const Grammar& grammar, const Rule& rule) {
  std::array<double, kBuiltinCount> values{};
  values[kUnknownWords] = grammar.estimated.unknown_words(rule);
  values[kWordPenalty] = kPerWord * (rule.target_size - rule.gaps);
  values[kSourceWordPenalty] = kPerWord * (grammar.table.sides[rule.side].size - rule.gaps);
  values[kArity0 + rule.gaps] = 1;
  return values;
}

class Weights {
 public:
  void set(View name, double weight) {
    if (!name.empty() && names_.add(name) == values_.size()) values_.push_back(weight);
  }

  double operator[](View name) const {
    const uint32_t id = names_.find(name);
    return id == kNone ? 0 : values_[id];
  }

 private:
  Vocabulary names_;
  std::vector<double> values_;
};

struct WeightedGrammar {
  WeightedGrammar(const Grammar& grammar, const Weights& named) : grammar(grammar) {
    for (uint32_t id = 0; id < grammar.table.features.size(); ++id) weights.push_back(named[grammar.table.features[id]]);
    for (const Column* column : grammar.columns) {
      std::vector<double>& own = column_weights.emplace_back();
      for (const std::string& name : column->names) own.push_back(named[name]);
    }
  }

  // Of the table's values and the columns', for a rule of the list at one of its matches.
  double score(uint32_t rule, uint32_t match) const {
    double score = 0;
    const double* value = grammar.table.values(grammar.rules[rule]);
    for (uint32_t name : grammar.table.names(grammar.rules[rule])) score += weights[name] * *value++;
    for (size_t at = 0; at < column_weights.size(); ++at) {
      const Column& column = *grammar.columns[at];
      column.for_each(column.row(grammar.rules, rule, match), [&](size_t name, double each) { score += column_weights[at][name] * each; });
    }
    return score;
  }

  const Grammar& grammar;
  std::vector<double> weights;
  std::vector<std::vector<double>> column_weights;
};

}  // namespace mtfeat
