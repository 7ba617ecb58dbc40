// Counting a text's n-grams, in bins that are independent of each other.
//
// Each token gives a row: the token and the words before it, last first. For order 3, "cat" in "saw the cat" gives
// (cat, the, saw). The row's bin is chosen by the word before the token, here "the". So a bin holds all that Kneser-Ney
// needs for its n-grams of every order from 2: the others with the same context, the longer ones that end with them, and
// the shorter ones that they back off to. Only 1-grams are shared.
#pragma once

#include <array>

#include "training_text.h"

namespace mtfeat {

// No text has <unk>, so that fills a row which would reach back past <s>.
constexpr Word kNoWord = kUnknownWord;

struct CountedNgram {
  const Word* words;  // last first
  uint32_t count;
  // The number of distinct words before it. The longest n-grams, and those that start with <s>, keep their counts.
  uint32_t adjusted_count;
  bool extends_left;  // a longer n-gram ends with this one, and is not pruned
};

// For each order from 1, the count up to which an n-gram is pruned.
using Thresholds = std::vector<uint32_t>;

// One bin's distinct rows, in order. Each has its count after its words.
class CountedRows {
 public:
  CountedRows(Cells cells, const Thresholds& thresholds);

  size_t size() const { return shared_.size(); }
  const Cells& cells() const { return cells_; }

  // Visits the n-grams of one order, sorted by their words from last to first.
  template <class Visit>
  void visit_ngrams(size_t order, Visit visit) const {
    for (size_t end = 0; end < shared_.size();) {
      const Word* words = row(end);
      uint32_t count = 0;
      uint32_t longer_ngrams = 0;    // the distinct n-grams that put one more word before this one
      uint32_t longer_count = 0;     // of the current one of those
      uint32_t most_for_longer = 0;  // the highest of their counts
      do {
        const bool starts_longer = shared_[end] <= order;
        const uint32_t row_count = row(end)[width_ - 1];
        longer_ngrams += starts_longer;
        longer_count = (starts_longer ? 0 : longer_count) + row_count;
        most_for_longer = std::max(most_for_longer, longer_count);
        count += row_count;
      } while (++end < shared_.size() && shared_[end] >= order);
      const Word first = words[order - 1];
      if (first == kNoWord) continue;
      if (order == thresholds_.size() || first == kSentenceStart) visit(CountedNgram{words, count, count, false});
      else visit(CountedNgram{words, count, longer_ngrams, most_for_longer > thresholds_[order]});
    }
  }

 private:
  const Word* row(size_t index) const { return &cells_[index * width_]; }

  const Cells cells_;
  const Thresholds& thresholds_;
  const size_t width_;
  std::vector<uint8_t> shared_;  // for each row, the number of its words that the row before it starts with too
};

// Call `distribute` for each block of the text, then `count` for each bin, then `finish`.
// Each of the first two may run in several threads at once.
class Counts {
 public:
  // What the discounts and the model's header need to know of one order.
  struct Statistics {
    std::array<uint64_t, 4> counts_of_counts{};  // the numbers of n-grams with adjusted counts of 1 to 4
    uint64_t kept = 0;

    void add(uint32_t adjusted_count, bool is_kept);
  };

  struct Unigram {
    uint32_t adjusted_count = 0;
    bool extends_left = false;
  };

  Counts(TrainingText& text, Thresholds thresholds);

  size_t bins() const { return bins_.size(); }
  void distribute(size_t block);
  void count(size_t bin);
  void finish();

  size_t order() const { return thresholds_.size(); }
  const TrainingText& text() const { return text_; }
  const std::vector<Statistics>& statistics() const { return statistics_; }
  const Unigram& unigram(Word word) const { return unigrams_[word]; }
  bool keeps_word(Word word) const { return word < kFirstWord || text_.counts[word] > thresholds_[0]; }
  bool keeps(const CountedNgram& ngram, size_t order) const { return ngram.count > thresholds_[order - 1]; }
  const Tape& counted_bin(size_t bin) const { return bins_.at(bin); }
  CountedRows take_rows(size_t bin) { return {bins_.at(bin).take(), thresholds_}; }

 private:
  Cells distinct_rows(const Cells& rows) const;

  TrainingText& text_;
  const Thresholds thresholds_;
  const std::vector<uint32_t> bin_of_word_;
  Bins bins_;
  std::mutex mutex_;  // for the two below
  std::vector<Unigram> unigrams_;
  std::vector<Statistics> statistics_;
};

}  // namespace mtfeat
