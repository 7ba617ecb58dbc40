// Gibbs sampling of one sentence pair's links under an HMM with fertility.
// Each word of one side (generated) is linked to a word of the other (given), its partner, or to none.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace corpus {

using Partner = uint16_t;  // of a generated word: a given position from 1, or 0 for none

constexpr size_t kMaxFertility = 7;
// By the number of partners that a word has: P(one more) / P(that many). The last also serves for any more.
using FertilityRatios = std::array<float, kMaxFertility + 1>;

// The weight of each jump from -longest to longest.
class JumpWeights {
 public:
  JumpWeights() = default;
  explicit JumpWeights(const std::vector<float>& weights);

  // Each returns a row by position, which may be read a few values past the longest sentence.
  const float* from(size_t position) const { return &forward_[longest_ - position]; }
  const float* to(size_t position) const { return &backward_[longest_ - position]; }

 private:
  size_t longest_ = 0;
  std::vector<float> forward_;
  std::vector<float> backward_;
};

// An alignment's probability is in proportion to the product of its links' emissions, its given words' fertility
// probabilities, and its jumps. A path jumps from position 0, through the partners of the aligned words in turn,
// to the position after the last word.
class LinkSampler {
 public:
  // Starts on a pair whose links are in `partners`, and are changed there. Set the rest before the first sweep.
  void start(Partner* partners, size_t generated_length, size_t given_length, uint64_t seed);
  void set_fertility(size_t position, const FertilityRatios& ratios);
  // A generated word's row, by partner.
  float* emissions(size_t word) { return &emissions_[word * stride_]; }

  // Draws each word's partner in turn, given all the others.
  void sweep(const JumpWeights& jumps) { sweep(jumps, false); }
  // Sweeps, and estimates each link's posterior as the mean of the distributions that it was drawn from.
  void estimate_posteriors(const JumpWeights& jumps, size_t sweeps);
  // A generated word's row, by partner.
  const float* posteriors(size_t word) const { return &posteriors_[word * stride_]; }

 private:
  void sweep(const JumpWeights& jumps, bool adds_to_posteriors);
  float weigh_partners(size_t word, size_t previous, size_t next, const JumpWeights& jumps);
  Partner draw(Partner present, float total);
  void add_fertility(Partner partner, int change);

  Partner* partners_ = nullptr;
  size_t generated_length_ = 0;
  size_t given_length_ = 0;
  size_t stride_ = 0;  // rows are padded with zeros to whole vectors
  uint64_t random_ = 0;
  std::vector<float> emissions_;
  std::vector<float> posteriors_;
  // These are by partner.
  std::vector<const FertilityRatios*> ratios_;
  std::vector<uint32_t> fertilities_;
  std::vector<float> next_ratios_;  // for one more than the present fertility
  std::vector<float> weights_;      // in the draw at hand
};

}  // namespace corpus
