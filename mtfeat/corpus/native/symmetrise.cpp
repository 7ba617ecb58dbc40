#include "symmetrise.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace corpus {

std::string symmetrise(const Alignment& forward, const Alignment& reverse, size_t begin, size_t end) {
  using Point = Alignment::Point;
  std::string lines;
  std::vector<Point> points;
  std::vector<Point> others;
  std::vector<bool> sources(1 << 16);
  std::vector<bool> targets(1 << 16);
  const auto free_ends = [&](Point point) { return !sources[point.first] + !targets[point.second]; };
  const auto take = [&](Point point) {
    points.insert(std::lower_bound(points.begin(), points.end(), point), point);
    sources[point.first] = true;
    targets[point.second] = true;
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
    others.clear();
    std::set_intersection(one.first, one.second, other.first, other.second, std::back_inserter(points));
    std::set_symmetric_difference(one.first, one.second, other.first, other.second, std::back_inserter(others));
    for (const Point& point : points) {
      sources[point.first] = true;
      targets[point.second] = true;
    }
    for (size_t size = SIZE_MAX; std::exchange(size, points.size()) != points.size();) {
      for (const Point& point : others) {
        if (free_ends(point) && has_neighbour(point)) take(point);
      }
    }
    for (const auto& direction : {one, other}) {
      for (auto point = direction.first; point != direction.second; ++point) {
        if (free_ends(*point) == 2) take(*point);
      }
    }
    for (const Point& point : points) {
      if (&point != points.data()) lines += ' ';
      lines.append(std::to_string(point.first)).append("-").append(std::to_string(point.second));
      sources[point.first] = false;
      targets[point.second] = false;
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace corpus
