// Word translation costs: -log10 of the relative frequencies of alignment points.
#pragma once

#include "bitext.h"

namespace corpus {

// An unaligned word counts as aligned once to NULL, which is kNoWord.
class Lexicon {
 public:
  struct Costs {
    float source_given_target;
    float target_given_source;
  };

  explicit Lexicon(const Bitext& bitext);
  explicit Lexicon(mtfeat::BlobReader saved) { transfer(saved); }

  Costs costs(Word source, Word target) const { return slots_[locate(source, target)].costs; }
  float unaligned_source(Word source) const { return sources_[source].given_null; }
  float unaligned_target(Word target) const { return targets_[target].given_null; }
  [[gnu::always_inline]] void prefetch(Word source, Word target) const { __builtin_prefetch(&slots_[home(source, target)]); }
  [[gnu::always_inline]] void prefetch_target(Word target) const { __builtin_prefetch(&targets_[target].given_null); }

  // The relative frequency of the one word given the other, which may be kNoWord.
  double source_probability(Word source, Word target) const {
    return double(joint_count(source, target)) / targets_[target].total;
  }
  double target_probability(Word source, Word target) const {
    return double(joint_count(source, target)) / sources_[source].total;
  }

  // Saves the arrays, or maps them from a saved index.
  template <class Blob>
  void transfer(Blob& blob) {
    blob(sources_);
    blob(targets_);
    blob(row_starts_);
    blob(slots_);
  }

 private:
  static constexpr float kNeverSeen = 99;  // the cost of a pair with no count

  struct WordCounts {
    uint32_t total = 0;  // of its alignment points, with those to NULL
    uint32_t unaligned = 0;
    float given_null = kNeverSeen;
  };
  struct Slot {
    Word target = kNoWord;
    Costs costs{kNeverSeen, kNeverSeen};
    uint32_t count = 0;
  };

  static float cost(uint64_t count, uint64_t total);
  template <class CountPoints>
  static Array<WordCounts> count_words(const FinishedText& text, CountPoints points_at);
  void fill_rows(const std::vector<Word>& partners, const std::vector<uint32_t>& starts);

  // Returns the slot of the source word's row at which linear probing starts.
  size_t home(Word source, Word target) const {
    const uint64_t size = row_starts_[source + 1] - row_starts_[source];
    return row_starts_[source] + (uint32_t(target * 0x9e3779b1u) * size >> 32);
  }
  // Finds the pair's slot, or else a free one.
  size_t locate(Word source, Word target) const {
    size_t slot = home(source, target);
    while (slots_[slot].target != kNoWord && slots_[slot].target != target) {
      if (++slot == row_starts_[source + 1]) slot = row_starts_[source];
    }
    return slot;
  }
  uint32_t joint_count(Word source, Word target) const {
    if (source == kNoWord) return targets_[target].unaligned;
    return target == kNoWord ? sources_[source].unaligned : slots_[locate(source, target)].count;
  }

  Array<WordCounts> sources_;
  Array<WordCounts> targets_;
  Array<uint64_t> row_starts_;  // each source word has a row of `slots_`, which is a hash table of target words
  Array<Slot> slots_;
};

}  // namespace corpus
