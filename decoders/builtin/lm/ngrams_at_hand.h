// A view of an n-gram cache that answers only from the cache, so that a batch's misses can be fetched together.
#pragma once

#include "builtin/lm/language_model.h"

namespace mtfeat {

// An n-gram that is not cached is reported as absent. The caller sees `missing` grow, discards what it has computed,
// and asks again after `next_round` has fetched it.
class NgramsAtHand {
 public:
  explicit NgramsAtHand(NgramCache& cache) : cache_(cache), rounds_(cache.can_prefetch() ? kRounds : 0) {}

  // As `NgramCache::extend`.
  Ngram extend(uint64_t& key, Word word) {
    if (const Ngram* const ngram = cache_.cached(extend_key(key, word))) {
      key = extend_key(key, word);
      return *ngram;
    }
    return extend_uncached(key, word);
  }

  size_t missing() const { return missing_.size(); }

  // Brings the missing n-grams into the cache.
  void next_round() {
    // A prefetch holds the processor up until its page is found. Only in a tight loop are several looked for at once.
    for (auto [key, word] : missing_) cache_.prefetch(extend_key(key, word));
    for (auto [key, word] : missing_) cache_.extend(key, word);
    missing_.clear();
    ++round_;
  }

  void restart() { round_ = 0; }

 private:
  // After so many rounds it reads the model at once, since two n-grams may push each other out of the cache for ever.
  static constexpr int kRounds = 4;

  Ngram extend_uncached(uint64_t& key, Word word) {
    if (round_ >= rounds_) return cache_.extend(key, word);
    missing_.emplace_back(key, word);
    key = extend_key(key, word);
    return {key, 0, 0};
  }

  NgramCache& cache_;
  const int rounds_;
  std::vector<std::pair<uint64_t, Word>> missing_;  // as they were asked for
  int round_ = 0;
};

}  // namespace mtfeat
