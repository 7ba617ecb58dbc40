// The positions of a text, sorted by the words that start there (Manber and Myers 1993).
#pragma once

#include "text.h"

namespace corpus {

class SuffixArray {
 public:
  // Sorts by the first word only. Call `sort` for every word before any other use.
  explicit SuffixArray(const FinishedText& text);
  SuffixArray(const FinishedText& text, mtfeat::BlobReader saved) : text(text) { transfer(saved); }

  // Sorts the suffixes that start with these words. Calls for separate words may run at once.
  void sort(const std::vector<Word>& words);

  // Each of these returns where a phrase occurs.
  Slice<Position> find(Word word) const { return {positions_.data + first_[word], first_[word + 1] - first_[word]}; }
  // `phrase` is where a phrase of `length` words occurs, and `next` goes after it.
  Slice<Position> narrow(Slice<Position> phrase, uint32_t length, Word next) const;

  // Saves the arrays, or maps them from a saved index.
  template <class Blob>
  void transfer(Blob& blob) {
    blob(first_);
    blob(positions_);
  }

  const FinishedText& text;

 private:
  Array<uint32_t> first_;  // by word: where its suffixes start in `positions_`
  Array<Position> positions_;
};

}  // namespace corpus
