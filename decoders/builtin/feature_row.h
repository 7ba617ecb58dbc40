// The feature values of whole derivations, computed from their arcs.
#pragma once

#include "builtin/forest.h"
#include "builtin/lm/lm_state.h"

namespace mtfeat {

// A feature gets its column when it first fires, since a grammar may name millions.
class FeatureRow {
 public:
  explicit FeatureRow(RuleScorer& scorer);

  void add_rule(const Arc& arc);
  // Call these two in the order of the translation.
  void add_word(const Grammar& grammar, Symbol word);
  void add_phrase_order(const Arc& arc);
  // Ends a derivation. Its row may be shorter than later ones.
  std::vector<double> take();

  const Vocabulary& names() const { return names_; }

 private:
  struct ModelSum {
    uint32_t column, unknown_column;
    LmState<kLongContext> state;
    double log_probability;
  };
  struct ReorderingSum {
    std::vector<uint32_t> columns;
    const double* previous_scores;
  };

  uint32_t column(View name) { return name.empty() ? kNone : names_.add(name); }
  void add(uint32_t column, double value);
  void start();

  RuleScorer& scorer_;
  const SearchSettings& settings_;
  Vocabulary names_;
  std::array<uint32_t, kCounts> count_columns_;
  std::unordered_map<const uint32_t*, std::vector<uint32_t>> by_name_list_;
  std::vector<ModelSum> models_;
  std::vector<ReorderingSum> reordering_;
  Span previous_;
  bool scores_end_;  // whether </s> counts
  std::vector<double> row_;
};

}  // namespace mtfeat
