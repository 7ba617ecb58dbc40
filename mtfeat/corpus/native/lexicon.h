// Word translation costs: -log10 of the relative frequencies of alignment points.
#pragma once

#include "bitext.h"

namespace corpus {

class Lexicon {
 public:
  struct Costs {
    float source_given_target, target_given_source;
  };

  explicit Lexicon(const Bitext& bitext);
  // Counts one source word's alignment points. Only the words of the input need it; separate words may run at once.
  void add_word(Word source, const Position* begin, const Position* end);
  bool has_word(Word source) const { return !rows_[source].empty(); }

  Costs costs(Word source, Word target) const { return rows_[source][locate(rows_[source], target)].costs; }
  float unaligned_source(Word source) const { return source_given_null_[source]; }
  float unaligned_target(Word target) const { return target_given_null_[target]; }

  // The relative frequency of the one word given the other, which is kNoWord for an unaligned word.
  double source_probability(Word source, Word target) const {
    return double(joint_count(source, target)) / (target == kNoWord ? unaligned_sources_ : target_totals_[target]);
  }
  double target_probability(Word source, Word target) const {
    return double(joint_count(source, target)) / (source == kNoWord ? unaligned_targets_ : source_totals_[source]);
  }

 private:
  static constexpr float kNeverSeen = 99;
  struct Slot {
    Word target = kNoWord;
    Costs costs{kNeverSeen, kNeverSeen};
    uint32_t count = 0;
  };
  using Row = std::vector<Slot>;  // a hash table with a power of two of slots

  static size_t locate(const Row& row, Word target) {
    size_t slot = (target * 0x9e3779b97f4a7c15ull >> 32) & (row.size() - 1);
    while (row[slot].target != kNoWord && row[slot].target != target) slot = (slot + 1) & (row.size() - 1);
    return slot;
  }
  static float cost(uint64_t count, uint64_t total);
  uint32_t joint_count(Word source, Word target) const {
    if (source == kNoWord) return target_nulls_[target];
    return target == kNoWord ? source_nulls_[source] : rows_[source][locate(rows_[source], target)].count;
  }

  const Bitext& bitext_;
  std::vector<Row> rows_;
  std::vector<uint32_t> source_totals_, target_totals_, source_nulls_, target_nulls_;
  uint64_t unaligned_sources_ = 0;
  uint64_t unaligned_targets_ = 0;
  std::vector<float> source_given_null_, target_given_null_;
};

}  // namespace corpus
