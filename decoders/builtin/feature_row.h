// The feature values of whole derivations, computed from their arcs.
#pragma once

#include "builtin/forest.h"
#include "builtin/history/derivation_scorer.h"

namespace mtfeat {

// A feature gets its column when it first fires, since a grammar may name millions.
class FeatureRow {
 public:
  explicit FeatureRow(RuleScorer& scorer);

  using Yield = DerivationScorer::Yield;

  void add_rule(const Arc& arc);
  // Makes an arc's yield from those of its tails. Phrases must come in the translation's order.
  Yield add_yield(const Arc& arc, const DerivationScorer::Tails& tails);
  // Ends a derivation, and appends its row to `rows`. It may be shorter than later ones.
  void finish(Yield whole, std::vector<double>& rows);

  const Vocabulary& names() const { return names_; }

 private:
  struct ReorderingSum {
    std::vector<uint32_t> columns;
    const double* previous_scores;
  };

  uint32_t column(View name);  // kNone for the empty name
  const std::vector<uint32_t>& columns_of(const Grammar& grammar, Slice<uint32_t> names);
  void add(uint32_t column, double value) {
    if (column != kNone) row_[column] += value;
  }
  void add_phrase_order(const Arc& arc);
  void start();

  const SearchSettings& settings_;
  Vocabulary names_;
  std::array<uint32_t, kCounts> count_columns_;
  std::unordered_map<const uint32_t*, std::vector<uint32_t>> columns_by_rule_features_;
  const uint32_t* last_names_ = nullptr;
  std::vector<uint32_t>* last_columns_ = nullptr;
  DerivationScorer models_;
  std::vector<std::vector<uint32_t>> model_columns_;
  std::vector<ReorderingSum> reordering_;
  Span previous_;
  bool scores_end_;  // whether </s> counts
  std::vector<double> row_;
};

}  // namespace mtfeat
