// One sentence's view of the weights and the language models, and through them of the rules.
#pragma once

#include "builtin/request.h"

namespace mtfeat {

struct WeightedModel {
  NgramCache ngrams;
  double weight, unknown_weight;
  Word start, end;
};

class RuleScorer {
 public:
  explicit RuleScorer(const Request& request);

  // Returns the ranked rules of a source side of the request's grammar, at one of its matches or at kNone.
  const std::vector<RuleGroup>& groups(size_t grammar, const TrieNode& side, uint32_t match);
  bool has_short_contexts() const;

  const Request& request;
  std::array<double, kCounts> count_weights;
  std::vector<WeightedModel> models;

 private:
  ScoredRule score(const WeightedGrammar& weighted, uint32_t listed, uint32_t match);
  std::vector<RuleGroup> rank(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match);
};

}  // namespace mtfeat
