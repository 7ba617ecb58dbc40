// Och's exact line search: BLEU along a line in weight space is a step function.
#pragma once

#include <numeric>
#include <utility>

#include "lists.h"

namespace mtfeat {

// At `step`, one sentence's best hypothesis changes.
struct Breakpoint {
  double step;
  const int32_t* counts_before;
  const int32_t* counts_after;
};

// The upper envelope of one sentence's lines. Each hypothesis is a line: its score + step x its slope.
class Envelope {
 public:
  // Appends the breakpoints, and returns the counts of the hypothesis that is best at -max_step.
  const int32_t* compute(const List& list, const Vector& weights, const Vector& direction, double max_step,
                         std::vector<Breakpoint>& breakpoints) {
    list.score(weights, scores_);
    slopes_.assign(list.rows, 0);
    list.add_dot_products(direction, slopes_);
    rows_.resize(list.rows);
    std::iota(rows_.begin(), rows_.end(), 0);
    const size_t first = highest(rows_.begin(), rows_.end(), -max_step);
    const size_t last = highest(rows_.begin(), rows_.end(), max_step);
    pending_.push_back({first, last, rows_.begin(), rows_.end()});
    while (!pending_.empty()) split(list, breakpoints);
    return list.counts_of(first);
  }

 private:
  using Iterator = std::vector<size_t>::iterator;
  struct Interval {
    size_t left;  // this and `right` are two lines of the envelope
    size_t right;
    Iterator begin;  // from here to `end` are the lines that may lie between them
    Iterator end;
  };

  double height(size_t row, double step) const { return scores_[row] + step * slopes_[row]; }

  // Returns the line that is highest at this step. The earliest row wins a tie, as everywhere else.
  size_t highest(Iterator begin, Iterator end, double step) const {
    return *std::max_element(begin, end, [&](size_t a, size_t b) {
      return std::make_pair(height(a, step), b) < std::make_pair(height(b, step), a);
    });
  }

  // Splits the last pending interval, as quickhull does. Only lines above the intersection of its two lines can
  // matter, and few are, so nothing is sorted.
  void split(const List& list, std::vector<Breakpoint>& breakpoints) {
    const Interval interval = pending_.back();
    pending_.pop_back();
    if (!(slopes_[interval.left] < slopes_[interval.right])) return;
    const double slope_difference = slopes_[interval.right] - slopes_[interval.left];
    const double step = (scores_[interval.left] - scores_[interval.right]) / slope_difference;
    const double intersection_height = height(interval.left, step);
    const auto end = std::partition(interval.begin, interval.end, [&](size_t row) {
      const bool is_between = slopes_[row] > slopes_[interval.left] && slopes_[row] < slopes_[interval.right];
      return is_between && height(row, step) > intersection_height;
    });
    if (end == interval.begin) {
      breakpoints.push_back({step, list.counts_of(interval.left), list.counts_of(interval.right)});
      return;
    }
    const size_t top = highest(interval.begin, end, step);
    const auto middle = std::partition(interval.begin, end, [&](size_t row) { return slopes_[row] < slopes_[top]; });
    pending_.push_back({interval.left, top, interval.begin, middle});
    pending_.push_back({top, interval.right, middle, end});
  }

  Vector scores_;
  Vector slopes_;
  std::vector<size_t> rows_;
  std::vector<Interval> pending_;
};

// Returns a step inside the best interval within `max_step`, and the BLEU there. Of equal intervals the nearest wins.
inline std::pair<double, double> line_search(const Lists& lists, const Vector& weights, const Vector& direction,
                                             double max_step) {
  constexpr double kMinWidth = 1e-6;  // a narrower interval is rounding noise between equal intersections
  constexpr double kMargin = 0.1;     // how far to go into an interval that is unbounded on its other side
  Envelope envelope;
  std::vector<Breakpoint> breakpoints;
  Sums sums{};
  for (const List& list : lists) add(sums, envelope.compute(list, weights, direction, max_step, breakpoints));
  std::sort(breakpoints.begin(), breakpoints.end(),
            [](const Breakpoint& a, const Breakpoint& b) { return a.step < b.step; });
  double best_step = 0;
  double best_bleu = -1;
  for (size_t i = 0; i <= breakpoints.size(); ++i) {
    const bool is_first = i == 0;
    const bool is_last = i == breakpoints.size();
    const double from = is_first ? -max_step : breakpoints[i - 1].step;
    const double to = is_last ? max_step : breakpoints[i].step;
    if (to - from > kMinWidth) {
      double step = (from + to) / 2;
      if (is_first && !is_last) step = to - kMargin;
      if (is_last && !is_first) step = from + kMargin;
      const double interval_bleu = bleu(sums);
      const bool is_nearer = std::abs(step) < std::abs(best_step);
      if (interval_bleu > best_bleu || (interval_bleu == best_bleu && is_nearer)) {
        best_bleu = interval_bleu;
        best_step = step;
      }
    }
    if (is_last) break;
    add(sums, breakpoints[i].counts_before, -1);
    add(sums, breakpoints[i].counts_after);
  }
  return {best_step, best_bleu};
}

}  // namespace mtfeat
