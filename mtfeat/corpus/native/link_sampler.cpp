// Gibbs sampling of one sentence pair's word alignment, under an HMM with fertility.
#include "link_sampler.h"

#include <algorithm>
#include <cstring>

namespace corpus {

namespace {

// The order of a sum is fixed here, and not by the compiler, so that every build draws the same links.
using Lanes = float __attribute__((vector_size(16)));
constexpr size_t kLanes = sizeof(Lanes) / sizeof(float);

Lanes load(const float* values) {
  Lanes lanes;
  std::memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

// Returns a number from 0 to under 1, by SplitMix64. Its streams are unrelated even for consecutive seeds.
float uniform(uint64_t& state) {
  state += 0x9e3779b97f4a7c15ull;
  uint64_t bits = state;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
  return float(int32_t(bits >> 40)) / (1 << 24);
}

}  // namespace

JumpWeights::JumpWeights(const std::vector<float>& weights)
    : longest_(weights.size() / 2), forward_(weights), backward_(weights.rbegin(), weights.rend()) {
  forward_.resize(weights.size() + kLanes);
  backward_.resize(weights.size() + kLanes);
}

void LinkSampler::start(Partner* partners, size_t generated_length, size_t given_length, uint64_t seed) {
  partners_ = partners;
  generated_length_ = generated_length;
  given_length_ = given_length;
  stride_ = 1 + (given_length + kLanes - 1) / kLanes * kLanes;
  random_ = seed;
  emissions_.assign(generated_length * stride_, 0);
  ratios_.resize(stride_);
  next_ratios_.assign(stride_, 0);
  weights_.resize(stride_);
  fertilities_.assign(stride_, 0);
  for (size_t word = 0; word < generated_length; ++word) ++fertilities_[partners[word]];
}

void LinkSampler::set_fertility(size_t position, const FertilityRatios& ratios) {
  ratios_[position] = &ratios;
  add_fertility(Partner(position), 0);
}

inline void LinkSampler::add_fertility(Partner partner, int change) {
  if (!partner) return;
  fertilities_[partner] += change;
  next_ratios_[partner] = (*ratios_[partner])[std::min<size_t>(fertilities_[partner], kMaxFertility)];
}

// Fills `weights_`, and returns their sum. `previous` and `next` are where the path is before and after the word.
inline float LinkSampler::weigh_partners(size_t word, size_t previous, size_t next, const JumpWeights& jumps) {
  const float* emission = emissions(word);
  const float* arriving = jumps.from(previous);
  const float* leaving = jumps.to(next);
  const float* ratio = next_ratios_.data();
  float* weight = weights_.data();
  const size_t end = stride_;
  Lanes sums = {};
  for (size_t at = 1; at < end; at += kLanes) {
    const Lanes product = (load(emission + at) * load(ratio + at)) * (load(arriving + at) * load(leaving + at));
    std::memcpy(weight + at, &product, sizeof product);
    sums += product;
  }
  weight[0] = emission[0] * arriving[next];
  return weight[0] + ((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

// Most words keep their partner, so that one is tried first.
inline Partner LinkSampler::draw(Partner present, float total) {
  float left = total * uniform(random_) - weights_[present];
  if (left < 0) return present;
  weights_[present] = 0;
  for (size_t partner = 0; partner <= given_length_; ++partner) {
    left -= weights_[partner];
    if (left < 0) return Partner(partner);
  }
  return present;  // by rounding
}

void LinkSampler::sweep(const JumpWeights& jumps, bool adds_to_posteriors) {
  size_t previous = 0;
  size_t next_aligned = 0;
  for (size_t word = 0; word < generated_length_; ++word) {
    next_aligned = std::max(next_aligned, word + 1);
    while (next_aligned < generated_length_ && !partners_[next_aligned]) ++next_aligned;
    const size_t next = next_aligned < generated_length_ ? partners_[next_aligned] : given_length_ + 1;
    add_fertility(partners_[word], -1);
    const float total = weigh_partners(word, previous, next, jumps);
    if (adds_to_posteriors) {
      float* posterior = &posteriors_[word * stride_];
      const float scale = 1 / total;
      for (size_t partner = 0; partner < stride_; ++partner) posterior[partner] += weights_[partner] * scale;
    }
    const Partner partner = draw(partners_[word], total);
    partners_[word] = partner;
    add_fertility(partner, 1);
    if (partner) previous = partner;
  }
}

void LinkSampler::estimate_posteriors(const JumpWeights& jumps, size_t sweeps) {
  posteriors_.assign(emissions_.size(), 0);
  for (size_t done = 0; done < sweeps; ++done) sweep(jumps, true);
  const float scale = 1.f / sweeps;
  for (float& posterior : posteriors_) posterior *= scale;
}

}  // namespace corpus
