#include "bitext.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace corpus {

std::optional<std::string> Alignment::add(std::string_view lines) {
  if (points.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many alignment points");
  while (!lines.empty()) {
    View line = mtfeat::take_line(lines);
    for (View token; !(token = mtfeat::take_token(line)).empty();) {
      Point& point = points.emplace_back();
      if (!mtfeat::parse_link(token, point.first, point.second)) return std::string(token);
    }
    const auto first = points.begin() + starts.back();
    if (!std::is_sorted(first, points.end())) std::sort(first, points.end());
    points.erase(std::unique(first, points.end()), points.end());
    starts.push_back(static_cast<uint32_t>(points.size()));
  }
  return std::nullopt;
}

Bitext::Bitext(const Text& source, const Text& target, const Alignment& alignment, uint32_t max_span)
    : source(source), target(target), alignment(alignment), max_span(max_span), words_(source.tokens.size()),
      partners_(alignment.points.size()) {
  if (source.sentences() != target.sentences() || source.sentences() != alignment.sentences()) {
    throw std::invalid_argument("the numbers of sentences differ");
  }
  if (max_span < 1 || max_span > kMaxSpan) throw std::invalid_argument("the span limit is out of range");
}

std::optional<BadPoint> Bitext::index(size_t begin, size_t end) {
  std::vector<uint32_t> points_before;  // by target position in the sentence
  for (size_t sentence = begin; sentence < std::min(end, source.sentences()); ++sentence) {
    const uint32_t last = alignment.starts[sentence + 1];
    points_before.assign(target.length(sentence) + 1, 0);
    uint32_t number = alignment.starts[sentence];
    for (uint32_t word = 0; word <= source.length(sentence); ++word) {
      words_[source.starts[sentence] + word].first_point = number;
      if (word == source.length(sentence)) break;
      for (; number < last && alignment.points[number].first == word; ++number) {
        const uint32_t partner = alignment.points[number].second;
        if (partner >= target.length(sentence)) return BadPoint{sentence, alignment.points[number]};
        partners_[number] = target.starts[sentence] + partner;
        ++points_before[partner + 1];
      }
    }
    if (number < last) return BadPoint{sentence, alignment.points[number]};
    std::partial_sum(points_before.begin(), points_before.end(), points_before.begin());
    mark_tight_pairs(sentence, points_before);
  }
  return std::nullopt;
}

void Bitext::mark_tight_pairs(size_t sentence, const std::vector<uint32_t>& points_before) {
  const Position stop = source.starts[sentence + 1] - 1;
  const Position origin = target.starts[sentence];
  for (Position begin = source.starts[sentence]; begin < stop; ++begin) {
    if (partners_begin(begin) == partners_end(begin)) continue;
    Position low = UINT32_MAX;
    Position high = 0;
    uint32_t tight = 0;
    for (Position last = begin; last < std::min(stop, begin + max_span); ++last) {
      if (partners_begin(last) == partners_end(last)) continue;
      low = std::min(low, *partners_begin(last) - origin);
      high = std::max(high, partners_end(last)[-1] - origin + 1);
      if (high - low > max_span) break;
      // The pair is consistent if its two spans hold equally many alignment points.
      const bool closed = points_before[high] - points_before[low] == partners_end(last) - partners_begin(begin);
      tight |= uint32_t{closed} << (last - begin);
    }
    words_[begin].tight = tight;
  }
}

Span Bitext::project(Span span) const {
  const auto [low, high] = std::minmax_element(partners_begin(span.begin), partners_begin(span.end));
  return {*low, *high + 1};
}

std::vector<ShortPair> Bitext::short_pairs() const {
  std::vector<ShortPair> pairs;
  for (Position at = 0; at < source.tokens.size(); ++at) {
    for (uint32_t length = 1; length <= 2; ++length) {
      if (!is_tight({at, at + length})) continue;
      const Span span = project({at, at + length});
      uint64_t hash = 0;
      for (Position word = span.begin; word < span.end; ++word) hash = extend_hash(hash, target.tokens[word]);
      pairs.push_back({hash, source.tokens[at], length == 2 ? source.tokens[at + 1] : kNoWord});
    }
  }
  return pairs;
}

}  // namespace corpus
