// A rule's features, and their sum under the weights.
#pragma once

#include <array>
#include <mutex>

#include "builtin/grammar/grammar.h"
#include "builtin/key_table.h"
#include "common/arena.h"

namespace mtfeat {

// What the decoder counts by itself. A config makes features of them.
enum Count { kTargetWords, kSourceWords, kRuleCount, kUnknownWords, kDistortion, kArity0, kCounts = kArity0 + kMaxArity + 1 };

inline int target_words(const Grammar& grammar, const Rule& rule) {
  return grammar.drops_word(rule) ? 0 : rule.target_size - rule.arity;
}

// Counts all but the distortion, which depends on the context.
inline std::array<int, kCounts> rule_counts(const Grammar& grammar, const Rule& rule) {
  std::array<int, kCounts> counts{};
  counts[kTargetWords] = target_words(grammar, rule);
  counts[kSourceWords] = grammar.table.sides[rule.side].size - rule.arity;
  counts[kRuleCount] = counts[kArity0 + rule.arity] = 1;
  counts[kUnknownWords] = grammar.settings.role == TableSettings::kPassThrough;
  return counts;
}

struct ScoredRule {
  const Rule* rule;
  const Symbol* target_symbols;  // as `Grammar::target` gives them, so that the search need not fetch the rule
  uint32_t target_size;
  uint32_t index;   // in the grammar's list
  double score;     // weights times features, but for what the models' steps will add
  double estimate;  // with their estimates of that

  Slice<Symbol> target() const { return {target_symbols, target_size}; }
};

// The best rules of one source side and label, at one match if that matters, best estimate first.
struct RuleGroup {
  const Grammar* grammar;
  uint32_t label, match;  // the former in the grammar's table
  double best_estimate;   // that of the first rule
  Slice<ScoredRule> rules;
};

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
  WeightedGrammar(const Grammar& grammar, const Weights& named, bool is_for_one_sentence = false)
      : grammar(grammar), is_for_one_sentence(is_for_one_sentence) {
    for (uint32_t id = 0; id < grammar.table.features.size(); ++id) {
      weights.push_back(named[grammar.settings.feature_name(grammar.table, id)]);
      const bool is_sparse = grammar.settings.is_own_sparse(grammar.table, id);
      sparse_weights.push_back(is_sparse ? weights.back() : 0);
      if (sparse_weights.back()) has_sparse_weights = true;
    }
    for (const Column* column : grammar.columns) {
      std::vector<double>& own = column_weights.emplace_back();
      for (const std::string& name : column->names) own.push_back(named[name]);
    }
  }

  // The part of a rule's score that comes from the table's own sparse features.
  double sparse_score(const Rule& rule) const {
    double score = 0;
    const double* value = grammar.table.values(rule);
    for (uint32_t name : grammar.table.names(rule)) score += sparse_weights[name] * *value++;
    return score;
  }

  const Grammar& grammar;
  const bool is_for_one_sentence;  // then nearly all its rules are likely to match
  std::vector<double> weights, sparse_weights;  // by the table's feature; the latter is 0 for the others
  bool has_sparse_weights = false;
  std::vector<std::vector<double>> column_weights;
  // Each source side's, as the sentences ask for them. A table that serves many sentences is ranked only once.
  mutable std::vector<Slice<RuleGroup>> groups;
  mutable Arena arena;             // it holds the groups and their rules
  mutable KeyTable group_numbers;  // by source side and match
  mutable std::mutex groups_mutex;
};

}  // namespace mtfeat
