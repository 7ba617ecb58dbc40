// How many of the whole corpus's phrase pairs a target phrase is in, for p(source | target).
#pragma once

#include <atomic>
#include <memory>

#include "phrase_pairs.h"

namespace corpus {

// The counts of all target phrases, by their sorted hashes.
using SortedCounts = std::pair<std::vector<uint64_t>, std::vector<uint32_t>>;

// Counts the phrases in one of `parts` equal ranges of hashes, so that only so many are in memory at once.
SortedCounts count_all_targets(const PhrasePairs& pairs, uint32_t part, uint32_t parts);

// The counts of some target phrases. Add them all, and then count or look up.
class TargetCounts {
 public:
  explicit TargetCounts(size_t capacity);

  void add(uint64_t hash) { slots_[locate(hash)].hash = hash; }
  // Counts them in a range of sentences. Calls may run at once.
  void count(const PhrasePairs& pairs, size_t begin, size_t end);
  // Takes their counts from those of `count_all_targets`. Returns false if those are not this corpus's.
  bool look_up(Slice<uint64_t> hashes, Slice<uint32_t> counts);

  uint32_t operator[](uint64_t hash) const { return slots_[locate(hash)].count; }
  [[gnu::always_inline]] void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

 private:
  struct Slot {
    uint64_t hash;
    std::atomic<uint32_t> count;
  };

  size_t home(uint64_t hash) const { return (hash >> 32) * size_ >> 32; }
  size_t locate(uint64_t hash) const {
    size_t index = home(hash);
    while (slots_[index].hash && slots_[index].hash != hash) index = index + 1 < size_ ? index + 1 : 0;
    return index;
  }
  void add_counts(Slice<TargetPhrase> phrases);

  size_t size_;
  std::unique_ptr<Slot[]> slots_;
};

}  // namespace corpus
