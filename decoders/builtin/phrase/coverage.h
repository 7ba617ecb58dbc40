// Which source words a partial translation has covered.
#pragma once

#include "common/vocabulary.h"

namespace mtfeat {

// The distortion limit keeps all covered words within a window after the first gap.
struct Coverage {
  static constexpr int kWindow = 64;

  uint64_t bits = 0;  // bit i is word `gap + i`, so bit 0 is never set
  int gap = 0;        // the first word that is not covered

  bool has(int word) const { return word < gap || (word - gap < kWindow && bits >> (word - gap) & 1); }

  uint64_t signature() const { return mix(mix(bits) + gap); }

  // The span is free, and starts at the gap or ends within the window.
  Coverage with(int start, int end) const {
    if (start > gap) return {bits | ((uint64_t(1) << (end - start)) - 1) << (start - gap), gap};
    const uint64_t rest = end - gap < kWindow ? bits >> (end - gap) : 0;
    const int joined = __builtin_ctzll(~rest);
    return {rest >> joined, end + joined};
  }

  // Calls visit(start, end) for each run of words that are not covered.
  template <class Visit>
  void for_each_gap(int length, Visit visit) const {
    int at = gap;
    for (uint64_t rest = bits; rest;) {
      const int free = __builtin_ctzll(rest), covered = __builtin_ctzll(~(rest >> free));
      visit(at, at + free);
      at += free + covered;
      rest = rest >> free >> covered;
    }
    if (at < length) visit(at, length);
  }
};

}  // namespace mtfeat
