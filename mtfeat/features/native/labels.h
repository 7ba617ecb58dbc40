// The labels that an output layer chooses among, and how it samples them.
#pragma once

#include "matrix.h"

namespace features {

constexpr int32_t kNoLabel = -1;

// The labels that were seen in each group, such as the translations of one word. Within a group the commonest come first.
struct Labels {
  Slice<int32_t> group_starts;
  Slice<int32_t> cumulative_counts;  // for each label, the count of all earlier ones

  [[gnu::always_inline]] void prefetch(int32_t group) const {
    __builtin_prefetch(&cumulative_counts[group_starts[group]]);
    __builtin_prefetch(&cumulative_counts[group_starts[group + 1]]);
  }
};

struct Candidate {
  int32_t label;
  float weight;  // the share of the sample that it stands for
};

// A systematic sample of a group's labels: its draws are evenly spaced among the labels' occurrences.
//
// A binary search finds each draw's label. In a large corpus that mostly waits for memory, so a caller may let several
// samples take their steps in turn.
template <int Draws>
class SystematicSample {
 public:
  SystematicSample() = default;

  // `offset`, from 0 to below 1, places the first draw.
  SystematicSample(const Labels& labels, int32_t group, float offset) : cumulative_(labels.cumulative_counts.data) {
    const int32_t begin = labels.group_starts[group];
    const int32_t end = labels.group_starts[group + 1];
    size_ = end - begin;
    spacing_ = static_cast<double>(cumulative_[end] - cumulative_[begin]) / Draws;
    for (int draw = 0; draw < Draws; ++draw) {
      occurrences_[draw] = cumulative_[begin] + static_cast<int32_t>((draw + static_cast<double>(offset)) * spacing_);
      labels_[draw] = begin;
    }
  }

  // Takes one step of each draw's search, unless they are done. There is no branch for the processor to guess.
  bool step() {
    if (size_ <= 1) return false;
    const int32_t half = size_ / 2;
    const int32_t next_half = (size_ - half) / 2;
    size_ -= half;
    for (int draw = 0; draw < Draws; ++draw) {
      const bool is_in_upper_half = cumulative_[labels_[draw] + half] <= occurrences_[draw];
      const int32_t label = labels_[draw] + (half & -int32_t(is_in_upper_half));
      __builtin_prefetch(cumulative_ + label + next_half);
      labels_[draw] = label;
    }
    return true;
  }

  // Appends the labels that were drawn, each once, and then `truth` if it is not among them.
  void list(int32_t truth, std::vector<Candidate>& drawn) {
    if (size_ == 0) return;
    while (step()) continue;
    int32_t* const end = std::unique(labels_, labels_ + Draws);
    const auto take = [&](int32_t label) {
      Candidate& candidate = drawn.emplace_back();
      candidate.label = label;
      candidate.weight = std::max(1.0, (cumulative_[label + 1] - cumulative_[label]) / spacing_) / Draws;
    };
    std::for_each(labels_, end, take);
    if (truth != kNoLabel && std::find(labels_, end, truth) == end) take(truth);
  }

 private:
  const int32_t* cumulative_;   // the labels' cumulative counts
  double spacing_;              // between draws, in occurrences
  int32_t occurrences_[Draws];  // the one that each draw picks, counted through all the labels
  // Each draw's label is among the `size_` labels from here on.
  int32_t labels_[Draws];
  int32_t size_;
};

// Calls visit(n, sample) for each n below `count`, in order, with the sample that start(n) returns.
// The searches of several samples take their steps in turn, so that their waits for memory overlap.
template <class Start, class Visit>
void for_each_sample(size_t count, Start start, Visit visit) {
  constexpr size_t kAtOnce = 16;
  decltype(start(0)) samples[kAtOnce];
  for (size_t first = 0; first < count; first += kAtOnce) {
    const size_t size = std::min(kAtOnce, count - first);
    for (size_t at = 0; at < size; ++at) samples[at] = start(first + at);
    for (bool is_searching = true; is_searching;) {
      is_searching = false;
      for (size_t at = 0; at < size; ++at) is_searching |= samples[at].step();
    }
    for (size_t at = 0; at < size; ++at) visit(first + at, samples[at]);
  }
}

}  // namespace features
