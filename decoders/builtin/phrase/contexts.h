// The models' side of the phrase search: numbered contexts, and what an option scores after each.
#pragma once

#include "builtin/key_table.h"
#include "builtin/phrase/options.h"

namespace mtfeat {

// Hypotheses that differ in coverage mostly end in the same few words, so the cross-boundary score of an option after
// a context is cached for them all. Context 0 is the sentence's start.
class Contexts {
 public:
  // An option after a context.
  struct Boundary {
    uint32_t context;
    uint32_t option;

    uint64_t key() const { return uint64_t(context) << 32 | option; }
  };

  struct Joined {
    uint64_t key = UINT64_MAX;  // the boundary's
    double score;               // of the option, with the models' weighted view of its words
    uint64_t signature;         // of the context that follows the option
  };

  Contexts(Scorers& models, const std::vector<PhraseOption>& options)
      : models_(models),
        states_(models.new_states()),
        option_states_(models.new_states()),
        latest_(models.new_states()),
        cache_(kCacheSize) {
    states_.add(models_.start());
    latest_.add();
    for (const PhraseOption& option : options) score_alone(option);
  }

  // An optimistic estimate of what each option gains from its context.
  const std::vector<double>& gains() const { return gains_; }

  // Announces a boundary for the next `join_expected`.
  void expect(Boundary boundary) {
    __builtin_prefetch(&slot(boundary));
    expected_.push_back(boundary);
  }

  // Fills the cache for the expected boundaries all at once, so that the models' waits for memory overlap.
  void join_expected() {
    size_t missing = 0;
    for (const Boundary boundary : expected_) {
      Joined& cached = slot(boundary);
      expected_[missing] = boundary;
      missing += cached.key != boundary.key();  // a branch here would often be guessed wrong
      cached.key = boundary.key();              // so that a repeat is not listed again
    }
    expected_.resize(missing);
    joins_.resize(missing);
    for (size_t at = 0; at < missing; ++at) {
      const auto [context, option] = expected_[at];
      joins_[at] = {states_[context], option_states_[option], option_scores_[option]};
    }
    models_.join_all(joins_);
    for (size_t at = 0; at < missing; ++at) slot(expected_[at]) = {expected_[at].key(), joins_[at].score, joins_[at].signature};
    expected_.clear();
  }

  // The result is valid until the next call.
  const Joined& join(Boundary boundary) {
    Joined& cached = slot(boundary);
    if (cached.key != boundary.key()) cached = score_across(boundary);
    return cached;
  }

  // Returns the context that follows the option. Few are asked for, since most hypotheses are pruned first.
  uint32_t after(Boundary boundary) {
    uint32_t& number = numbers_[join(boundary).signature];
    if (number == kNone) {
      score_across(boundary);
      number = states_.add(latest_[0]);
    }
    return number;
  }

  double end_score(uint32_t context) {
    WeightedSum sum;
    models_.finish(states_[context], sum);
    return sum.score;
  }

 private:
  static constexpr size_t kCacheSize = 1 << 14;

  // A span's options are neighbours here too.
  Joined& slot(Boundary boundary) { return cache_[((boundary.context * 0x9E3779B1u >> 16) + boundary.option) % kCacheSize]; }

  void score_alone(const PhraseOption& option) {
    State* state = option_states_[option_states_.add()];
    WeightedSum sum{option.scored.score};
    models_.step({*option.grammar, *option.scored.rule, option.span}, {}, state, sum);
    option_scores_.push_back(sum.score);
    gains_.push_back(models_.hope(state));
  }

  Joined score_across(Boundary boundary) {
    WeightedSum sum{option_scores_[boundary.option]};
    models_.join(states_[boundary.context], option_states_[boundary.option], latest_[0], sum);
    return {boundary.key(), sum.score, models_.signature(latest_[0])};
  }

  Scorers& models_;
  std::vector<double> option_scores_;
  std::vector<double> gains_;
  States states_;  // by context
  States option_states_;
  States latest_;     // has one state: the one that `score_across` made last
  KeyTable numbers_;  // of the contexts, by signature
  std::vector<Joined> cache_;
  std::vector<Boundary> expected_;
  std::vector<Join> joins_;
};

}  // namespace mtfeat
