// The labels that an output layer chooses among, and how it samples them.
#pragma once

#include "matrix.h"

namespace features {

constexpr int32_t kNoLabel = -1;

struct Candidate {
  int32_t label;
  float weight;  // the share of the sample that it stands for
};

// The labels that were seen in each group, such as the translations of one word. Within a group the commonest come first.
struct Labels {
  Slice<int32_t> group_starts;
  Slice<int32_t> cumulative_counts;  // for each label, the count of all earlier ones

  // Appends a systematic sample of a group's labels: the draws are evenly spaced from an `offset` between 0 and 1, and
  // repeats are merged. `truth` is always included.
  void draw(int32_t group, int32_t truth, float offset, int draws, std::vector<Candidate>& drawn) const {
    const int32_t* const seen = cumulative_counts.data;
    int32_t label = group_starts[group];
    const int32_t end = group_starts[group + 1];
    const int32_t first = seen[label];
    const double step = static_cast<double>(seen[end] - first) / draws;
    const auto take = [&](int32_t taken) {
      Candidate& candidate = drawn.emplace_back();
      candidate.label = taken;
      candidate.weight = std::max(1.0, (seen[taken + 1] - seen[taken]) / step) / draws;
      if (taken == truth) truth = kNoLabel;
    };
    for (int number = 0; number < draws && label < end; ++number) {
      const int32_t at = first + static_cast<int32_t>((number + static_cast<double>(offset)) * step);
      if (at < seen[label]) continue;
      if (at >= seen[label + 1]) label = label_at(at, label, end);
      take(label++);
    }
    if (truth != kNoLabel) take(truth);
  }

  void prefetch(int32_t group) const {
    __builtin_prefetch(&cumulative_counts[group_starts[group]]);
    __builtin_prefetch(&cumulative_counts[group_starts[group + 1]]);
  }

 private:
  // Finds the label that has the occurrence `at`. It is mostly a common one, and so near the start.
  int32_t label_at(int32_t at, int32_t begin, int32_t end) const {
    int64_t reach = 16;
    while (reach < end - begin && cumulative_counts[begin + reach] <= at) reach *= 16;
    // This binary search has no branch for the processor to guess.
    for (int32_t size = std::min<int64_t>(reach, end - begin); size > 1; size -= size / 2) {
      begin += cumulative_counts[begin + size / 2] <= at ? size / 2 : 0;
    }
    return begin;
  }
};

}  // namespace features
