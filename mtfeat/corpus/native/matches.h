// Where a pattern occurs in the corpus, in suffix order.
// A pattern is a source side without its leading and trailing nonterminals, such as "the [X] of".
#pragma once

#include <memory>

#include "rules.h"

namespace corpus {

// A list that may grow to millions of occurrences. It is kept in pieces, so that growing copies next to nothing,
// and the memory of one list serves the next.
class OccurrenceList {
 public:
  size_t size() const { return full_.size() * kPieceSize + last_size_; }
  Occurrence operator[](size_t index) const { return piece(index / kPieceSize)[index % kPieceSize]; }
  size_t pieces() const { return full_.size() + 1; }
  Slice<Occurrence> piece(size_t number) const {
    if (number < full_.size()) return {full_[number].get(), kPieceSize};
    return {last_.get(), last_size_};
  }

  void push_back(Occurrence occurrence) {
    if (last_size_ == last_room_) grow();
    Occurrence* const place = &last_[last_size_++];
    __builtin_prefetch(place + kWriteAhead, 1);  // more lists grow at once than the processor can follow by itself
    *place = occurrence;
  }

 private:
  using Piece = std::unique_ptr<Occurrence[]>;
  static constexpr uint32_t kPieceSize = 4096;
  static constexpr uint32_t kFirstRoom = 8;
  static constexpr uint32_t kGrowth = 8;
  static constexpr uint32_t kWriteAhead = 8;

  [[gnu::noinline]] void grow() {
    if (last_room_ == kPieceSize) {
      full_.push_back(std::move(last_));
      last_size_ = 0;
    }
    last_room_ = std::clamp(kGrowth * last_room_, kFirstRoom, kPieceSize);
    Piece larger(new Occurrence[last_room_ + kWriteAhead]);
    std::copy_n(last_.get(), last_size_, larger.get());
    last_ = std::move(larger);
  }

  Piece last_;
  uint32_t last_size_ = 0;
  uint32_t last_room_ = 0;
  std::vector<Piece> full_;
};

// A pattern has either kind of match, but not both.
struct Matches {
  size_t size() const { return suffixes.size + gapped.size(); }

  // A pattern without a nonterminal is a range of the suffix array.
  Slice<Position> suffixes;
  uint32_t length = 0;
  // The others are listed. Each `start` is the number of one of the scanner's windows.
  OccurrenceList gapped;
};

}  // namespace corpus
