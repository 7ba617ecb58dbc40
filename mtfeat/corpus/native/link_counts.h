// The aligner's counts: how often each word of one side (generated) is linked to each word of the other (given).
#pragma once

#include "large_vector.h"
#include "text.h"

namespace corpus {

// Each generated word has a small hash table of its own, so the searches for one token stay in a few cache lines.
// A bucket is searched without a branch, since whether a word is there cannot be predicted.
class LinkCounts {
  static constexpr size_t kSlots = 4;
  using Slots = uint32_t __attribute__((vector_size(kSlots * sizeof(uint32_t))));

  struct alignas(32) Bucket {
    Slots words = {};  // kNoWord in the free slots, which come last
    Slots counts = {};
  };

 public:
  class Row {
   public:
    Row(const Bucket* buckets, size_t size) : buckets_(buckets), size_(size) {}

    uint32_t count(Word given) const {
      for (size_t at = home(given, size_);; at = at + 1 < size_ ? at + 1 : 0) {
        const Bucket& bucket = buckets_[at];
        // At most one slot matches. The comparison masks out the others' counts, and `|` folds the four into one.
        const Slots counts = Slots(bucket.words == given) & bucket.counts;
        const Slots halves = counts | Slots{counts[2], counts[3], counts[0], counts[1]};
        const uint32_t count = halves[0] | halves[1];
        if (bucket.words[kSlots - 1] == kNoWord || count) return count;
      }
    }
    void prefetch(Word given) const { __builtin_prefetch(&buckets_[home(given, size_)]); }

   private:
    const Bucket* buckets_;
    size_t size_;
  };

  Row row(Word generated) const { return {&buckets_[starts_[generated]], starts_[generated + 1] - starts_[generated]}; }

  void clear() {
    starts_.assign(1, 0);
    buckets_.clear();
  }

  // Adds the next generated word. `givens` lists its partners once each, and `counts` is by given word.
  void add_row(const std::vector<Word>& givens, const std::vector<uint32_t>& counts) {
    const size_t size = givens.size() + 1;  // so that few buckets are full
    make_room(buckets_, size);
    buckets_.resize(buckets_.size() + size);
    Bucket* buckets = &buckets_[starts_.back()];
    starts_.push_back(buckets_.size());
    for (const Word given : givens) {
      size_t at = home(given, size);
      while (buckets[at].words[kSlots - 1] != kNoWord) at = (at + 1) % size;
      size_t slot = 0;
      while (buckets[at].words[slot] != kNoWord) ++slot;
      buckets[at].words[slot] = given;
      buckets[at].counts[slot] = counts[given];
    }
  }

 private:
  static size_t home(Word given, uint64_t size) { return uint32_t(given * 0x9e3779b1u) * size >> 32; }

  std::vector<size_t> starts_{0};  // of each row's buckets
  std::vector<Bucket> buckets_;
};

}  // namespace corpus
