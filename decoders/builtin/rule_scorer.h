// One sentence's view of the weights and the models with target history, and through them of the rules.
#pragma once

#include "builtin/history/scorers.h"
#include "builtin/request.h"

namespace mtfeat {

class RuleScorer {
 public:
  explicit RuleScorer(const Request& request);

  // Returns the ranked rules of a source side of the request's grammar, at one of its matches or at kNone.
  const std::vector<RuleGroup>& groups(size_t grammar, const TrieNode& side, uint32_t match);
  // Returns the group ranked again for one place in the sentence, if some model's estimates depend on that.
  const RuleGroup& placed(const RuleGroup& group, Span span, const std::array<Span, kMaxArity>& nonterminals = {});

  const Request& request;
  std::array<double, kCounts> count_weights;
  Scorers models;

 private:
  ScoredRule score(const WeightedGrammar& weighted, uint32_t listed, uint32_t match);
  std::vector<RuleGroup> rank(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match);

  bool has_span_specific_model_ = false;
  std::unordered_map<uint64_t, RuleGroup> placed_;  // by a hash of the group and its words' positions
};

}  // namespace mtfeat
