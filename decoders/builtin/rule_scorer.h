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
    if (const WholeGrammar& whole = whole_[grammar]; !whole.starts.empty()) {
      const uint32_t* const start = &whole.starts[&side - request.grammars[grammar]->grammar.trie.data()];
      return {whole.groups.data() + start[0], start[1] - start[0]};
    }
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
  // The groups of a grammar that is ranked before the search. The lists are empty for any other.
  struct WholeGrammar {
    std::unique_ptr<ScoredRule[]> rules;
    std::vector<RuleGroup> groups;
    std::vector<uint32_t> starts;  // of each trie node's groups, and then their end
  };
  // A chart asks for the same side on many spans, and the grammar's own list of groups is behind a lock.
  struct Recent {
    const TrieNode* side;
    uint32_t match;
    uint32_t group_count;
    const RuleGroup* groups;
  };
  static constexpr size_t kRecentSides = 1024;

  Slice<RuleGroup> shared_groups(size_t grammar, const TrieNode& side, uint32_t match);
  void rank_whole(const WeightedGrammar& weighted, WholeGrammar& whole);
  template <bool kIsInOrder>
  void score(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match);
  template <bool kIsInOrder>
  void score_table_values(const WeightedGrammar& weighted, const TrieNode& side);
  void add_column_values(const WeightedGrammar& weighted, uint32_t match);
  void add_counts(const Grammar& grammar);
  bool add_kept_estimates(const Grammar& grammar);
  void ask_models(const Grammar& grammar);
  ScoredRule* rank(const WeightedGrammar& weighted, uint32_t match, ScoredRule* room, std::vector<RuleGroup>& groups);

  std::vector<WholeGrammar> whole_;  // by the request's grammar
  std::vector<Recent> recent_ = std::vector<Recent>(kRecentSides);
  std::vector<ScoredRule> scored_;  // the rules of the side being ranked
  std::vector<RuleGroup> ranked_;   // its groups
  std::vector<ScoredRule> ranked_rules_;  // the groups point into these
  std::vector<ScoredRule> placed_;
};

}  // namespace mtfeat
