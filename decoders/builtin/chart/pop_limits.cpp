// A large pop limit is shared out among the nodes by their promise. That is the estimated score of the best parse that has
// the node: its Viterbi inside and outside scores, under the rules' estimates. In three language pairs, this found
// translations about as good as an even limit does, with two thirds of the candidates.
#include "builtin/chart/pop_limits.h"

#include <cmath>

namespace mtfeat {
namespace {

constexpr uint32_t kLargestEvenLimit = 100;
// Of the pop limit, the most promising node gets the first share and the least promising the second. Between them the
// shares fall geometrically by rank.
constexpr double kLargestShare = 2;
constexpr double kSmallestShare = 1.0 / 16;

std::vector<size_t> even_limits(const Chart& chart, size_t pop_limit) {
  std::vector<size_t> limits(chart.goal() + 1);
  limits.back() = pop_limit;
  for (size_t node = limits.size(); node--;)
    if (limits[node])
      for (const Edge& edge : chart.edges(chart.nodes()[node]))
        for (uint32_t tail : edge.tails)
          if (tail != kNone) limits[tail] = pop_limit;
  return limits;
}

std::vector<double> promises(const Chart& chart) {
  const size_t node_count = chart.goal() + 1;
  std::vector<double> inside(node_count, -HUGE_VAL);
  auto inside_of = [&](const Edge& edge) {
    double score = edge.best_estimate;
    for (uint32_t tail : edge.tails)
      if (tail != kNone) score += inside[tail];
    return score;
  };
  for (size_t node = 0; node < node_count; ++node)
    for (const Edge& edge : chart.edges(chart.nodes()[node])) inside[node] = std::max(inside[node], inside_of(edge));

  std::vector<double> promise(node_count, -HUGE_VAL);
  promise.back() = inside.back();
  for (size_t node = node_count; node--;) {
    const double outside = promise[node] - inside[node];
    for (const Edge& edge : chart.edges(chart.nodes()[node])) {
      const double with_edge = outside + inside_of(edge);
      for (uint32_t tail : edge.tails)
        if (tail != kNone) promise[tail] = std::max(promise[tail], with_edge);
    }
  }
  return promise;
}

}  // namespace

std::vector<size_t> pop_limits(const Chart& chart, const SearchSettings& settings) {
  if (settings.even_pops || settings.pop_limit <= kLargestEvenLimit) return even_limits(chart, settings.pop_limit);
  // Glue nodes keep the largest share: they are few, and nothing later can mend their errors.
  std::vector<size_t> limits = even_limits(chart, size_t(kLargestShare * settings.pop_limit));
  std::vector<uint32_t> ranked;
  for (uint32_t node = 0; node < chart.goal(); ++node)
    if (limits[node] && !chart.starts_sentence(chart.nodes()[node])) ranked.push_back(node);
  const std::vector<double> promise = promises(chart);
  std::stable_sort(ranked.begin(), ranked.end(), [&](uint32_t a, uint32_t b) { return promise[a] > promise[b]; });
  for (size_t rank = 0; rank < ranked.size(); ++rank) {
    const double share = kLargestShare * std::pow(kSmallestShare / kLargestShare, double(rank) / ranked.size());
    limits[ranked[rank]] = size_t(std::lround(share * settings.pop_limit));
  }
  return limits;
}

}  // namespace mtfeat
