// The numbers of a node's candidates, in a binary heap with the best score on top.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

namespace mtfeat {

// It settles ties as `Heap` does. But it visits every level, and has no branch that depends on a score, so the processor
// can go on with the search while the heap settles.
class CandidateQueue {
 public:
  bool empty() const { return !size_; }
  bool has_better_than(double score) const { return rank_of(score) < ranks_[1]; }

  void clear() {
    std::fill_n(ranks_.begin() + 1, size_, kNoRank);
    size_ = 0;
  }

  void push(double score, uint32_t candidate) {
    if (2 * ++size_ >= ranks_.size()) grow();
    const int64_t rank = rank_of(score);
    size_t hole = size_;
    for (size_t above = size_ / 2; above; above /= 2) {
      put(hole, ranks_[above], candidates_[above]);  // this is overwritten if the hole stays
      hole >>= ranks_[above] < rank;
    }
    put(hole, rank, candidate);
  }

  // The hole at the top sinks until the last item fits into it.
  uint32_t pop() {
    const uint32_t best = candidates_[1];
    const int64_t rank = ranks_[size_];
    const uint32_t candidate = candidates_[size_];
    ranks_[size_--] = kNoRank;
    if (!size_) return best;
    size_t hole = 1;
    size_t below = 1;
    for (size_t levels = size_ / 2; levels; levels /= 2) {
      below = 2 * below + (ranks_[2 * below + 1] >= ranks_[2 * below]);
      const int64_t rank_below = ranks_[below];
      put(hole, rank_below, candidates_[below]);
      hole += (below - hole) & -size_t(rank_below >= rank);
    }
    put(hole, rank, candidate);
    return best;
  }

 private:
  static constexpr int64_t kNoRank = INT64_MIN;
  static constexpr size_t kUsualSize = 1024;

  // Returns an integer that compares as the score does, and in less time.
  static int64_t rank_of(double score) {
    score += 0.0;  // turns -0 into 0
    int64_t bits;
    std::memcpy(&bits, &score, sizeof bits);
    return std::max(bits < 0 ? bits ^ INT64_MAX : bits, kNoRank + 1);
  }

  void put(size_t place, int64_t rank, uint32_t candidate) {
    ranks_[place] = rank;
    candidates_[place] = candidate;
  }

  void grow() {
    ranks_.resize(2 * ranks_.size(), kNoRank);
    candidates_.resize(ranks_.size());
  }

  size_t size_ = 0;
  // The top is at 1, and the children of n are at 2n and 2n + 1. Past the last item, every rank is kNoRank.
  std::vector<int64_t> ranks_ = std::vector<int64_t>(kUsualSize, kNoRank);
  std::vector<uint32_t> candidates_ = std::vector<uint32_t>(kUsualSize);
};

}  // namespace mtfeat
