// A text in two bytes a word, which extraction scans more quickly than word numbers.
// The commonest words have the lowest codes, so the busy part of a table by code stays in the processor's cache.
#pragma once

#include <algorithm>

#include "text.h"

namespace corpus {

// The boundary and each of the commonest words have a code of their own. The other words share the remaining codes.
class WordCodes {
 public:
  using Code = uint16_t;
  static constexpr Code kBoundaryCode = 0;
  static constexpr size_t kPadding = 32;  // so many boundaries follow the text

  explicit WordCodes(const FinishedText& text);
  explicit WordCodes(mtfeat::BlobReader saved) { transfer(saved); }

  Code of(Word word) const { return by_word_[word]; }
  const Code* from(Position at) const { return by_position_.data + at; }
  size_t size() const { return std::min(by_word_.size, kCount); }
  bool is_shared(Code code) const { return code >= kFirstShared; }

  // Saves the arrays, or maps them from a saved index.
  template <class Blob>
  void transfer(Blob& blob) {
    blob(by_word_);
    blob(by_position_);
  }

 private:
  static constexpr size_t kCount = 1 << 16;
  static constexpr Code kFirstShared = 60000;

  Array<Code> by_word_;
  Array<Code> by_position_;
};

}  // namespace corpus
