// The language models' side of the phrase search: numbered contexts, and what an option scores after each.
#pragma once

#include <numeric>

#include "builtin/key_table.h"
#include "builtin/lm/lm_state.h"
#include "builtin/phrase/options.h"

namespace mtfeat {

// Hypotheses that differ in coverage mostly end in the same few words, so the cross-boundary score of an option after
// a context is cached for them all. Context 0 is the sentence's start.
template <int Context>
class Contexts {
  using State = LmState<Context>;

 public:
  struct BoundaryScore {
    uint64_t key = UINT64_MAX;
    double score;  // of the option, with the models' weighted view of its words
    uint32_t next;
  };

  Contexts(std::vector<WeightedModel>& models, const std::vector<PhraseOption>& options)
      : models_(models), joined_(models.size()), cache_(kCacheSize) {
    for (WeightedModel& model : models_) states_.push_back(State::sentence_start(model.ngrams, model.start));
    for (const PhraseOption& option : options) score_alone(option);
  }

  // An optimistic estimate of what each option gains from its context.
  const std::vector<double>& gains() const { return gains_; }

  // Starts fetching what `join` will read first, so that the wait overlaps with other work.
  void prefetch(uint32_t context, uint32_t option) {
    if (slot(context, option).key == key(context, option)) return;
    for (size_t index = 0, count = models_.size(); index < count; ++index) {
      const State &before = states_[context * count + index], &after = option_states_[option * count + index];
      if (after.left_size) models_[index].ngrams.prefetch(after.left_key[0], before.right_word, before.right_size);
    }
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
    uint64_t hash = 0;
    for (const State& state : joined_) hash = mix(hash + state.signature());
    uint32_t& number = numbers_[hash];
    if (number == kNone) {
      number = count_++;
      states_.insert(states_.end(), joined_.begin(), joined_.end());
    }
    return boundary.next = number;
  }

  double end_score(uint32_t context) {
    double score = 0;
    for (size_t index = 0, count = models_.size(); index < count; ++index) {
      double log_probability = 0;
      State(states_[context * count + index]).append(models_[index].ngrams, models_[index].end, log_probability);
      score += models_[index].weight * log_probability;
    }
    return score;
  }

 private:
  // Of what a phrase's first words were charged, the share that a good context gives back. The rarer a word, the
  // more it has to gain. Under a negative weight the gain is that of backing off, in log10 probability.
  static constexpr double kShareRegained = 0.5, kBackoff = 2;
  static constexpr size_t kCacheSize = 1 << 14;

  static uint64_t key(uint32_t context, uint32_t option) { return uint64_t(context) << 32 | option; }
  // A span's options are neighbours here too.
  BoundaryScore& slot(uint32_t context, uint32_t option) { return cache_[((context * 0x9E3779B1u >> 16) + option) % kCacheSize]; }

  void score_alone(const PhraseOption& option) {
    double& score = option_scores_.emplace_back(option.scored.score);
    double& gain = gains_.emplace_back();
    for (size_t index = 0; index < models_.size(); ++index) {
      State& state = option_states_.emplace_back();
      const std::vector<Word>& words = option.grammar->estimated.lm_words[index];
      double log_probability = 0;
      for (Symbol word : option.grammar->target(*option.scored.rule))
        state.append(models_[index].ngrams, words[word], log_probability);
      const double weight = models_[index].weight;
      const double charged = -std::accumulate(state.left_probability, state.left_probability + state.left_size, 0.0);
      score += weight * log_probability;
      gain += weight * (weight < 0 ? -kBackoff : kShareRegained * charged);
    }
  }

  double score_across(uint32_t context, uint32_t option) {
    double score = option_scores_[option];
    for (size_t index = 0, count = models_.size(); index < count; ++index) {
      double change = 0;
      joined_[index] = states_[context * count + index];
      joined_[index].append(models_[index].ngrams, option_states_[option * count + index], change);
      score += models_[index].weight * change;
    }
    joined_key_ = key(context, option);
    return score;
  }

  std::vector<WeightedModel>& models_;
  std::vector<double> option_scores_, gains_;
  std::vector<State> states_, option_states_, joined_;  // in runs, with a state for each model
  uint64_t joined_key_ = 0;
  uint32_t count_ = 1;
  KeyTable numbers_;
  std::vector<BoundaryScore> cache_;
};

}  // namespace mtfeat
