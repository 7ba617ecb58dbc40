// The models' side of the phrase search: numbered contexts, and what an option scores after each.
#pragma once

#include "builtin/key_table.h"
#include "builtin/phrase/options.h"

namespace mtfeat {

// Hypotheses that differ in coverage mostly end in the same few words, so the cross-boundary score of an option after
// a context is cached for them all. Context 0 is the sentence's start.
class Contexts {
 public:
  struct BoundaryScore {
    uint64_t key = UINT64_MAX;
    double score;  // of the option, with the models' weighted view of its words
    uint32_t next;
  };

  Contexts(Scorers& models, const std::vector<PhraseOption>& options)
      : models_(models),
        states_(models.new_states()),
        option_states_(models.new_states()),
        joined_(models.new_states()),
        cache_(kCacheSize) {
    states_.add(models_.start());
    joined_.add();
    for (const PhraseOption& option : options) score_alone(option);
  }

  // An optimistic estimate of what each option gains from its context.
  const std::vector<double>& gains() const { return gains_; }

  // These two start fetching what `join` will read, so that the wait overlaps with other work: first its own data,
  // and later the models'.
  void prefetch_boundary(uint32_t context, uint32_t option) {
    __builtin_prefetch(&slot(context, option));
    states_.prefetch(context);
  }

  void prefetch(uint32_t context, uint32_t option) {
    if (slot(context, option).key != key(context, option)) models_.prefetch(states_[context], option_states_[option]);
  }

  // Scores the option after the context. The result is valid until the next call.
  BoundaryScore& join(uint32_t context, uint32_t option) {
    BoundaryScore& boundary = slot(context, option);
    if (boundary.key != key(context, option)) boundary = {key(context, option), score_across(context, option), kNone};
    return boundary;
  }

  // Returns the context that follows the option. It is found on demand, since most extensions are pruned first.
  uint32_t after(BoundaryScore& boundary) {
    if (boundary.next != kNone) return boundary.next;
    if (joined_key_ != boundary.key) score_across(uint32_t(boundary.key >> 32), uint32_t(boundary.key));
    uint32_t& number = numbers_[models_.signature(joined_[0])];
    if (number == kNone) number = states_.add(joined_[0]);
    return boundary.next = number;
  }

  double end_score(uint32_t context) {
    WeightedSum sum;
    models_.finish(states_[context], sum);
    return sum.score;
  }

 private:
  static constexpr size_t kCacheSize = 1 << 14;

  static uint64_t key(uint32_t context, uint32_t option) { return uint64_t(context) << 32 | option; }
  // A span's options are neighbours here too.
  BoundaryScore& slot(uint32_t context, uint32_t option) { return cache_[((context * 0x9E3779B1u >> 16) + option) % kCacheSize]; }

  void score_alone(const PhraseOption& option) {
    State* state = option_states_[option_states_.add()];
    WeightedSum sum{option.scored.score};
    models_.step({*option.grammar, *option.scored.rule, option.span}, {}, state, sum);
    option_scores_.push_back(sum.score);
    gains_.push_back(models_.hope(state));
  }

  double score_across(uint32_t context, uint32_t option) {
    WeightedSum sum{option_scores_[option]};
    models_.join(states_[context], option_states_[option], joined_[0], sum);
    joined_key_ = key(context, option);
    return sum.score;
  }

  Scorers& models_;
  std::vector<double> option_scores_, gains_;
  States states_, option_states_;
  States joined_;  // has one state: that of the latest join
  uint64_t joined_key_ = 0;
  KeyTable numbers_;
  std::vector<BoundaryScore> cache_;
};

}  // namespace mtfeat
