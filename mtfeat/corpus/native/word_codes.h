// A text in one byte a word, for scanning. All that may follow a word in a rule then lies in one cache line or two.
#pragma once

#include "text.h"

namespace corpus {

// The boundary and each of the commonest words have a code of their own. The other words share the remaining codes.
class WordCodes {
 public:
  using Code = uint8_t;
  static constexpr Code kBoundaryCode = 0;
  static constexpr Code kFirstShared = 64;
  static constexpr size_t kCount = 256;
  static constexpr size_t kPadding = 32;  // so many boundaries follow the text

  explicit WordCodes(const FinishedText& text);
  explicit WordCodes(mtfeat::BlobReader saved) { transfer(saved); }

  Code of(Word word) const { return by_word_[word]; }
  const Code* from(Position at) const { return by_position_.data + at; }
  // The words that have a code of their own, by code.
  const Word* common_words() const { return common_words_.data; }

  template <class Blob>
  void transfer(Blob& blob) {
    blob(common_words_);
    blob(by_word_);
    blob(by_position_);
  }

 private:
  Array<Word> common_words_;
  Array<Code> by_word_;
  Array<Code> by_position_;
};

}  // namespace corpus
