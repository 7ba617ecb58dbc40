// Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998), in memory.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "text.h"

namespace corpus {

// The boundary unigram is both sentence markers: </s> as a word, <s> as a context.
class Ngrams {
 public:
  using Discounts = std::array<double, 3>;  // for counts of 1, 2, and 3 or more

  explicit Ngrams(const Text& text);
  // Counts the n-grams one word longer than the longest so far.
  void count_next_order();
  // Ends the counting. Returns, for each order, how many n-grams have adjusted counts of 1, 2, 3 and 4.
  std::vector<std::array<uint64_t, 4>> adjust_counts();
  // N-grams seen no more often than their order's threshold are pruned. Returns the numbers kept.
  std::vector<uint64_t> estimate(const std::vector<Discounts>& discounts,
                                 const std::vector<uint32_t>& thresholds);
  size_t size(size_t order) const { return levels_.at(order - 1).entries.size(); }
  // The ARPA lines of the kept n-grams among those numbered begin to end - 1.
  std::string arpa_lines(size_t order, size_t begin, size_t end) const;

 private:
  struct Entry {
    Word word;
    uint32_t context, suffix;  // in the level below: without the last word, and without the first
    uint32_t count;
  };
  struct Level {
    std::vector<Entry> entries;  // sorted, so those with one context are adjacent
    std::vector<uint32_t> adjusted;
    std::vector<float> probability, backoff;
    uint32_t threshold = 0;
  };

  bool kept(size_t level, size_t index) const {
    return levels_[level].entries[index].count > levels_[level].threshold || (level == 0 && index < kFirstWord);
  }
  void estimate_level(size_t level, const Discounts& discounts, double uniform);
  void append_words(std::string& out, size_t level, uint32_t index, bool last) const;

  const Text& text_;
  std::vector<Level> levels_;
  std::vector<Position> sorted_;   // where the longest n-grams start, grouped as their entries are
  std::vector<uint32_t> numbers_;  // for each position, the entry of the longest n-gram that starts there
};

}  // namespace corpus
