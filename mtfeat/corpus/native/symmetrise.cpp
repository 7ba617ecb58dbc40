// Joins the word alignments of the two directions by grow-diag-final-and, and writes them as lines like "0-0 1-2".
#include "symmetrise.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace corpus {

std::string symmetrise(const Alignment& forward, const Alignment& reverse, size_t begin, size_t end) {
  using Point = Alignment::Point;
  std::string lines;
  std::vector<Point> points;    // those that are taken, in order
  std::vector<Point> disputed;  // those that only one direction has
  std::vector<bool> is_aligned_source(1 << 16);  // a position has 16 bits
  std::vector<bool> is_aligned_target(1 << 16);
  const auto unaligned_ends = [&](Point point) { return !is_aligned_source[point.first] + !is_aligned_target[point.second]; };
  const auto take = [&](Point point) {
    points.insert(std::lower_bound(points.begin(), points.end(), point), point);
    is_aligned_source[point.first] = true;
    is_aligned_target[point.second] = true;
  };
  const auto has_neighbour = [&](Point point) {
    auto near = std::lower_bound(points.begin(), points.end(), Point(std::max(point.first - 1, 0), 0));
    for (; near != points.end() && near->first <= point.first + 1; ++near) {
      if (std::abs(near->second - point.second) <= 1) return true;
    }
    return false;
  };
  for (size_t sentence = begin; sentence < std::min({end, forward.sentences(), reverse.sentences()}); ++sentence) {
    const auto of = [&](const Alignment& all) {
      return std::pair(all.points.begin() + all.starts[sentence], all.points.begin() + all.starts[sentence + 1]);
    };
    const auto one = of(forward);
    const auto other = of(reverse);
    points.clear();
    disputed.clear();
    std::set_intersection(one.first, one.second, other.first, other.second, std::back_inserter(points));
    std::set_symmetric_difference(one.first, one.second, other.first, other.second, std::back_inserter(disputed));
    for (const Point& point : points) {
      is_aligned_source[point.first] = true;
      is_aligned_target[point.second] = true;
    }
    // Grow-diag: take the points beside or diagonal to a taken one, while they align a new word.
    for (size_t earlier_size = SIZE_MAX; earlier_size != points.size();) {
      earlier_size = points.size();
      for (const Point& point : disputed) {
        if (unaligned_ends(point) && has_neighbour(point)) take(point);
      }
    }
    // Final-and: take the points whose two words are both unaligned.
    for (const auto& direction : {one, other}) {
      for (auto point = direction.first; point != direction.second; ++point) {
        if (unaligned_ends(*point) == 2) take(*point);
      }
    }
    for (const Point& point : points) {
      if (&point != points.data()) lines += ' ';
      lines.append(std::to_string(point.first)).append("-").append(std::to_string(point.second));
      is_aligned_source[point.first] = false;
      is_aligned_target[point.second] = false;
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace corpus
