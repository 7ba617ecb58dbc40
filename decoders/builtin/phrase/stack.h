// The hypotheses that cover one number of words, as they are recombined and pruned.
#pragma once

#include "builtin/heap.h"
#include "builtin/key_table.h"
#include "builtin/request.h"

namespace mtfeat {

// One way to reach a hypothesis.
struct Step {
  double score;
  uint32_t previous;  // the hypothesis that it extends
  uint32_t option;
  uint32_t next = kNone;  // the same hypothesis's next step
};

// A hypothesis, which is a partial translation.
struct Partial {
  double score;
  double future;
  uint32_t move;
  uint32_t option;  // kNone in the empty hypothesis
  uint32_t context = kNone;  // found only once the hypothesis has survived its stack
  uint32_t first_step = kNone;

  double rank() const { return score + future; }
};

// One object serves for each of a sentence's stacks in turn, and keeps the steps of them all.
class Stack {
 public:
  // A stack counts as deep once its worst rank is more than `shallow` below its best.
  Stack(const Request& request, double shallow)
      : size_limit_(request.settings.pop_limit),
        beam_width_(request.settings.beam_width),
        shallow_(shallow),
        only_best_(request.k == 1) {}

  void start(bool discards_early) {
    discards_early_ = discards_early;
    kept_.clear();
    by_state_.clear();
    costs_.clear();
    best_ = -HUGE_VAL;
    threshold_ = -HUGE_VAL;
    discarding_threshold_ = -HUGE_VAL;
  }

  // A hypothesis with a lower rank is pruned. Both thresholds only rise.
  double threshold() const { return threshold_; }
  // A hypothesis with a lower estimate is not worth scoring.
  double discarding_threshold() const { return discarding_threshold_; }

  // Whether `add` is sure to ignore a hypothesis for a better one with its state. It takes no branch, and may miss some.
  bool is_beaten(uint64_t state, double score) const {
    const Winner& winner = winners_[state % kWinners];
    return (winner.state == state) & (score < winner.score);
  }

  const Step& step(uint32_t number) const { return steps_[number]; }

  // Adds a hypothesis that has passed the threshold, or recombines it with the one that has this state.
  void add(const Partial& partial, uint64_t state, uint32_t previous) {
    uint32_t& slot = by_state_[state];
    if (slot == kNone) {
      slot = uint32_t(kept_.size());
      kept_.push_back(partial);
      count(partial.rank());
    }
    Partial& kept = kept_[slot];
    if (only_best_ && partial.score < kept.score) return;
    if (only_best_) winners_[state % kWinners] = {state, partial.score};
    raise_thresholds(partial.rank());
    steps_.push_back({partial.score, previous, partial.option, kept.first_step});
    kept.score = std::max(kept.score, partial.score);
    kept.first_step = uint32_t(steps_.size() - 1);
  }

  // Returns the hypotheses that survive, in no order. They are valid until the next start.
  Slice<Partial> prune() {
    auto is_pruned = [&](const Partial& each) { return each.rank() < threshold_; };
    auto better = [](const Partial& a, const Partial& b) { return a.rank() > b.rank(); };
    const auto end = std::remove_if(kept_.begin(), kept_.end(), is_pruned);
    const size_t size = std::min<size_t>(size_limit_, end - kept_.begin());
    std::nth_element(kept_.begin(), kept_.begin() + size, end, better);
    return {kept_.data(), size};
  }

 private:
  // A recent hypothesis that was the best with its state. A state tells the coverage, so those of earlier stacks match nothing.
  struct Winner {
    uint64_t state = 0;
    double score = -HUGE_VAL;
  };
  static constexpr size_t kWinners = 1024;

  bool is_full() const { return costs_.size() == size_limit_; }

  // Counts a new hypothesis towards the limit on size. A rank that recombination raises later is not raised here,
  // which errs on the side of keeping.
  void count(double rank) {
    costs_.push(-rank);
    if (costs_.size() > size_limit_) costs_.pop();
    if (is_full()) threshold_ = std::max(threshold_, -costs_.top());
  }

  // The best translation seldom comes from the bottom of a full, deep stack, so in such a stack the discarding
  // threshold lies above the other.
  void raise_thresholds(double rank) {
    best_ = std::max(best_, rank);
    threshold_ = std::max(threshold_, best_ - beam_width_);
    if (!discards_early_) return;
    const double depth = is_full() ? best_ - threshold_ : 0;
    discarding_threshold_ = std::max(discarding_threshold_, threshold_ + std::max(depth - shallow_, 0.0) / 2);
  }

  const size_t size_limit_;
  const double beam_width_;
  const double shallow_;
  const bool only_best_;
  std::vector<Step> steps_;

  bool discards_early_ = true;
  std::vector<Partial> kept_;
  KeyTable by_state_;                     // indices in `kept_`
  std::array<Winner, kWinners> winners_;  // filled only if the best translation alone is wanted
  Heap<double> costs_;                    // the best ranks, negated so that the worst of them is on top
  double best_ = 0;
  double threshold_ = 0;
  double discarding_threshold_ = 0;
};

}  // namespace mtfeat
