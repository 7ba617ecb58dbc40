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
  // Returns a phrase's rules ranked again for one span, if some model's estimates depend on that. They are valid until
  // the next call.
  const std::vector<ScoredRule>& placed(const RuleGroup& group, Span span);

  const Request& request;
  std::array<double, kCounts> count_weights;
  Scorers models;

 private:
  ScoredRule score(const WeightedGrammar& weighted, uint32_t listed, uint32_t match);
  std::vector<RuleGroup> rank(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match);

  bool has_span_specific_model_ = false;
  std::vector<ScoredRule> placed_;
};

}  // namespace mtfeat
