// Word alignment by a Bayesian HMM with fertility, trained by collapsed Gibbs sampling (Östling and Tiedemann 2016).
#pragma once

#include "diagonal_model.h"
#include "link_counts.h"
#include "link_sampler.h"

namespace corpus {

// One direction: each word of `generated` is linked to one word of its pair's `given` side, its partner, or to none.
//
// The counts stay fixed during a pass over the corpus, where a plain sampler would update them at every word. A word's
// own link is still left out of them. Each pair has its own random numbers, so any number of threads give one result,
// and one search for a pair's counts serves several sweeps.
class FertilityModel {
 public:
  // Starts from that model's alignment of the same texts.
  FertilityModel(const Text& given, const Text& generated, const DiagonalModel& start);

  // Counts the present links. Call it before each pass.
  void count();
  // Draws new links for the pairs from `begin` to `end`. Separate ranges may run at once.
  void sample(size_t begin, size_t end, size_t sweeps);
  // Likewise, but each word then gets its likeliest partner.
  void decode(size_t begin, size_t end, size_t sweeps);
  Alignment alignment(bool swapped) const { return alignment_of(generated_, partners_, swapped); }

 private:
  void count_links();
  void count_jumps_and_fertilities();
  void load(size_t sentence, LinkSampler& sampler);

  const Text& given_;
  const Text& generated_;
  std::vector<Partner> partners_;  // by generated position
  size_t longest_jump_ = 1;
  uint64_t pass_ = 0;

  LinkCounts link_counts_;
  std::vector<uint32_t> unaligned_counts_;  // by generated word
  std::vector<float> scales_;               // by given word or kNoWord: what makes probabilities of its counts
  std::vector<FertilityRatios> fertility_;  // by given word
  JumpWeights jumps_;
};

}  // namespace corpus
