// Where a core (see rules.h) occurs in the corpus, in suffix order.
#pragma once

#include "rules.h"

namespace corpus {

// A list that may grow to millions of occurrences. It is kept in pieces, so that growing copies nothing, and the
// memory of one list serves the next.
class OccurrenceList {
 public:
  size_t size() const { return full_.size() * kPieceSize + last_.size(); }
  Occurrence operator[](size_t index) const { return piece(index / kPieceSize)[index % kPieceSize]; }
  size_t pieces() const { return full_.size() + 1; }
  Slice<Occurrence> piece(size_t number) const { return slice_of(number < full_.size() ? full_[number] : last_); }

  void push_back(Occurrence occurrence) {
    if (last_.size() == room_) grow();
    last_.push_back(occurrence);
    // More lists grow at once than the processor's own prefetching can follow.
    __builtin_prefetch(last_.data() + std::min(last_.size() + kWriteAhead, room_), 1);
  }

 private:
  static constexpr size_t kPieceSize = 4096;
  static constexpr size_t kFirstRoom = 8;
  static constexpr size_t kGrowth = 8;
  static constexpr size_t kWriteAhead = 12;

  [[gnu::noinline]] void grow() {
    if (room_ == kPieceSize) full_.emplace_back().swap(last_);
    room_ = std::clamp(kGrowth * room_, kFirstRoom, kPieceSize);
    last_.reserve(room_);
  }

  std::vector<std::vector<Occurrence>> full_;
  std::vector<Occurrence> last_;
  size_t room_ = 0;  // of the last piece
};

// A core has either kind of match, but not both.
struct Matches {
  size_t size() const { return suffixes.size + gapped.size(); }

  // A core without a nonterminal is a range of the suffix array.
  Slice<Position> suffixes;
  uint32_t length = 0;
  // The others are listed. Each `start` is the number of one of the scanner's windows.
  OccurrenceList gapped;
};

}  // namespace corpus
