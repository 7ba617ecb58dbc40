// Counts of pairs of a source and a target word, in a form that is quick to search.
#pragma once

#include "text.h"

namespace corpus {

struct LinkCount {
  Word source;
  Word target;
  float count;
};

// Each source word has a small hash table of its own, so the searches for one token stay in a few cache lines.
// A bucket is searched without a branch, since whether a pair is there cannot be predicted.
class LinkCounts {
 public:
  LinkCounts() = default;
  // A pair that is listed twice gets the sum of its counts.
  LinkCounts(const std::vector<LinkCount>& pairs, size_t source_words);

  // A pair that is not in the table has the count 0.
  float get(Word source, Word target) const {
    const Bucket& bucket = buckets_[find(source, target)];
    const Words masked = (bucket.targets == target) & Words(bucket.counts);
    const Counts counts = Counts(masked);
    return (counts[0] + counts[1]) + (counts[2] + counts[3]);
  }
  void prefetch(Word source, Word target) const { __builtin_prefetch(&buckets_[home(source, target)]); }
  // Does nothing for a pair that is not in the table.
  void add(const LinkCount& pair);
  void set_to_zero();
  std::vector<LinkCount> above(float least) const;

 private:
  static constexpr size_t kSlots = 4;
  using Words = Word __attribute__((vector_size(kSlots * sizeof(Word))));
  using Counts = float __attribute__((vector_size(kSlots * sizeof(float))));

  struct alignas(32) Bucket {
    Words targets = {};  // kNoWord in the free slots, which come last
    Counts counts = {};
  };

  size_t home(Word source, Word target) const {
    const uint64_t size = starts_[source + 1] - starts_[source];
    return starts_[source] + (uint32_t(target * 0x9e3779b1u) * size >> 32);
  }

  // Returns the bucket that holds the pair, or else the one that would take it.
  size_t find(Word source, Word target) const {
    size_t at = home(source, target);
    while (is_full_without(buckets_[at], target)) {
      if (++at == starts_[source + 1]) at = starts_[source];
    }
    return at;
  }

  static bool is_full_without(const Bucket& bucket, Word target) {
    if (bucket.targets[kSlots - 1] == kNoWord) return false;
    const auto same = bucket.targets == target;
    return !(same[0] | same[1] | same[2] | same[3]);
  }

  std::vector<size_t> starts_;  // of each source word's buckets
  std::vector<Bucket> buckets_;
};

}  // namespace corpus
