// Och's exact line search: BLEU along a line in weight space is a step function.
#pragma once

#include <numeric>
#include <utility>

#include "lists.h"

namespace mtfeat {

// At `step`, one sentence's best hypothesis changes.
struct Change {
  double step;
  const int32_t *before, *after;
};

// The upper envelope of one sentence's lines, score + step x slope, between two steps.
class Envelope {
 public:
  // Appends the changes, and returns the counts of the hypothesis that is best at -reach.
  const int32_t* trace(const List& list, const Vector& weights, const Vector& direction, double reach,
                       std::vector<Change>& changes) {
    list.score(weights, scores_);
    slopes_.assign(list.rows, 0);
    list.add_products(direction, slopes_);
    rows_.resize(list.rows);
    std::iota(rows_.begin(), rows_.end(), 0);
    const size_t first = highest(rows_.begin(), rows_.end(), -reach);
    pending_.push_back({first, highest(rows_.begin(), rows_.end(), reach), rows_.begin(), rows_.end()});
    while (!pending_.empty()) split(list, changes);
    return list.counts_of(first);
  }

 private:
  using Iterator = std::vector<size_t>::iterator;
  struct Interval {
    size_t left, right;   // two lines of the envelope
    Iterator begin, end;  // the lines that may lie between them
  };

  double height(size_t row, double step) const { return scores_[row] + step * slopes_[row]; }

  // The earliest row wins a tie, as everywhere else.
  size_t highest(Iterator begin, Iterator end, double step) const {
    return *std::max_element(begin, end, [&](size_t a, size_t b) {
      return std::make_pair(height(a, step), b) < std::make_pair(height(b, step), a);
    });
  }

  // As in quickhull: only lines above the crossing of the two can matter, and few are, so nothing is sorted.
  void split(const List& list, std::vector<Change>& changes) {
    const Interval interval = pending_.back();
    pending_.pop_back();
    if (!(slopes_[interval.left] < slopes_[interval.right])) return;
    const double step = (scores_[interval.left] - scores_[interval.right]) / (slopes_[interval.right] - slopes_[interval.left]);
    const double level = height(interval.left, step);
    const auto end = std::partition(interval.begin, interval.end, [&](size_t row) {
      return height(row, step) > level && slopes_[row] > slopes_[interval.left] && slopes_[row] < slopes_[interval.right];
    });
    if (end == interval.begin) {
      changes.push_back({step, list.counts_of(interval.left), list.counts_of(interval.right)});
      return;
    }
    const size_t top = highest(interval.begin, end, step);
    const auto middle = std::partition(interval.begin, end, [&](size_t row) { return slopes_[row] < slopes_[top]; });
    pending_.push_back({interval.left, top, interval.begin, middle});
    pending_.push_back({top, interval.right, middle, end});
  }

  Vector scores_, slopes_;
  std::vector<size_t> rows_;
  std::vector<Interval> pending_;
};

// Returns a step inside the best interval within `reach`, and the BLEU there. Of equal intervals the nearest wins.
inline std::pair<double, double> line_search(const Lists& lists, const Vector& weights, const Vector& direction,
                                             double reach) {
  constexpr double kNarrowest = 1e-6;  // a narrower interval is rounding noise between equal crossings
  Envelope envelope;
  std::vector<Change> changes;
  Sums sums{};
  for (const List& list : lists) add(sums, envelope.trace(list, weights, direction, reach, changes));
  std::sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) { return a.step < b.step; });
  double best_step = 0, best = -1;
  for (size_t i = 0; i <= changes.size(); ++i) {
    const bool first = i == 0, last = i == changes.size();
    const double from = first ? -reach : changes[i - 1].step, to = last ? reach : changes[i].step;
    if (to - from > kNarrowest) {
      const double step = first && last ? 0 : first ? to - 0.1 : last ? from + 0.1 : (from + to) / 2;
      const double value = bleu(sums);
      if (value > best || (value == best && std::abs(step) < std::abs(best_step))) best = value, best_step = step;
    }
    if (last) break;
    add(sums, changes[i].before, -1);
    add(sums, changes[i].after);
  }
  return {best_step, best};
}

}  // namespace mtfeat
