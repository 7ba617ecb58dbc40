// One sentence's view of the weights and the models with target history, and through them of the rules.
#pragma once

#include "builtin/history/scorers.h"
#include "builtin/request.h"

namespace mtfeat {

class RuleScorer {
 public:
  explicit RuleScorer(const Request& request);

  // Returns the ranked rules of a source side of the request's grammar, at one of its matches or at kNone.
  Slice<RuleGroup> groups(size_t grammar, const TrieNode& side, uint32_t match) {
    Recent& recent = recent_[mix(reinterpret_cast<uintptr_t>(&side) + (uint64_t(match) << 48)) % kRecentSides];
    if (recent.side != &side || recent.match != match) {
      const Slice<RuleGroup> shared = shared_groups(grammar, side, match);
      recent = {&side, match, uint32_t(shared.size), shared.data};
    }
    return {recent.groups, recent.group_count};
  }

  // Returns a phrase's rules ranked again for one span, if some model's estimates depend on that. They are valid until
  // the next call.
  Slice<ScoredRule> placed(const RuleGroup& group, Span span);

  const Request& request;
  std::array<double, kCounts> count_weights;
  Scorers models;

 private:
  // A chart asks for the same side on many spans, and the grammar's own list of groups is behind a lock.
  struct Recent {
    const TrieNode* side;
    uint32_t match;
    uint32_t group_count;
    const RuleGroup* groups;
  };
  static constexpr size_t kRecentSides = 1024;

  Slice<RuleGroup> shared_groups(size_t grammar, const TrieNode& side, uint32_t match);
  void score(const WeightedGrammar& weighted, Slice<uint32_t> listed, uint32_t match);
  void rank(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match);

  bool has_span_specific_model_ = false;
  std::vector<Recent> recent_ = std::vector<Recent>(kRecentSides);
  std::vector<ScoredRule> scored_;  // the rules of the side being ranked
  std::vector<RuleGroup> ranked_;   // its groups, which point into those
  std::vector<ScoredRule> placed_;
};

}  // namespace mtfeat
