// Reads a word alignment, links the two sides of a corpus by it, and marks the tight phrase pairs.
#include "bitext.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "large_vector.h"

namespace corpus {

namespace {

// Reads a number of one digit or two, and moves past it. Its length cannot be predicted, so nothing branches on it.
uint16_t take_short_number(const char*& at) {
  const int has_two = mtfeat::is_digit(at[1]);
  const int number = (at[0] - '0') * (1 + 9 * has_two) + (at[1] - '0') * has_two;
  at += 1 + has_two;
  return uint16_t(number);
}

// Takes the usual kind of point from the start of a line: two numbers under 100, and a space.
bool take_short_point(View& line, Alignment::Point& point) {
  if (line.size() < sizeof "99-99") return false;
  const char* at = line.data();
  if (!mtfeat::is_digit(*at)) return false;
  point.first = take_short_number(at);
  if (*at++ != '-' || !mtfeat::is_digit(*at)) return false;
  point.second = take_short_number(at);
  if (*at++ != ' ') return false;
  line.remove_prefix(at - line.data());
  return true;
}

}  // namespace

std::optional<std::string> Alignment::add(std::string_view lines) {
  if (points.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many alignment points");
  make_room(points, lines.size() / 3);  // a point takes at least three characters
  while (!lines.empty()) {
    View line = mtfeat::take_line(lines);
    for (Point point; take_short_point(line, point);) points.push_back(point);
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

Bitext::Bitext(Text& source_text, Text& target_text, const Alignment& alignment, uint32_t max_span)
    : source(source_text), target(target_text), max_span_(std::vector<uint32_t>{max_span}),
      words_(large_vector<SourceWord>(source.tokens.size)), partners_(large_vector<Position>(alignment.points.size() + 1)),
      points_before_(large_vector<uint32_t>(target.tokens.size + 1)) {
  if (source.sentences() != target.sentences() || source.sentences() != alignment.sentences()) {
    throw std::invalid_argument("the numbers of sentences differ");
  }
  if (max_span < 1 || max_span > kMaxSpan) throw std::invalid_argument("the span limit is out of range");
  points_before_.edit(target.tokens.size) = alignment.points.size() + alignment.starts.size();
}

std::optional<BadPoint> Bitext::link(const Alignment& alignment, size_t begin, size_t end) {
  Position* const partners = &partners_.edit(0);
  std::vector<Span> projections;
  for (size_t sentence = begin; sentence < std::min(end, source.sentences()); ++sentence) {
    const uint32_t source_length = source.length(sentence);
    const uint32_t target_length = target.length(sentence);
    SourceWord* const words = &words_.edit(source.starts[sentence]);
    uint32_t* const points_before = &points_before_.edit(target.starts[sentence]);
    // Each word's points are counted at the next word, and then summed.
    words[0].first_point = alignment.starts[sentence];
    points_before[0] = alignment.starts[sentence] + sentence + 1;
    for (uint32_t number = alignment.starts[sentence]; number < alignment.starts[sentence + 1]; ++number) {
      const Alignment::Point point = alignment.points[number];
      if (point.first >= source_length || point.second >= target_length) return BadPoint{sentence, point};
      partners[number] = target.starts[sentence] + point.second;
      ++words[point.first + 1].first_point;
      ++points_before[point.second + 1];
    }
    for (uint32_t word = 0; word < source_length; ++word) words[word + 1].first_point += words[word].first_point;
    std::partial_sum(points_before, points_before + target_length + 1, points_before);
    mark_tight_pairs(sentence, projections);
  }
  return std::nullopt;
}

// `projections` is only scratch memory: for each source word, the span of its partners, which ends at 0 if it has none.
void Bitext::mark_tight_pairs(size_t sentence, std::vector<Span>& projections) {
  const uint32_t length = source.length(sentence);
  const uint32_t limit = max_span();
  SourceWord* const words = &words_.edit(source.starts[sentence]);
  projections.resize(length);
  for (uint32_t word = 0; word < length; ++word) {
    const Slice<Position> own = partners(source.starts[sentence] + word);
    projections[word] = own.size ? Span{own[0], own[own.size - 1] + 1} : Span{UINT32_MAX, 0};
  }
  for (uint32_t first = 0; first < length; ++first) {
    Span other = projections[first];
    if (!other.end) continue;
    uint32_t tight = 0;
    for (uint32_t last = first; last < std::min(length, first + limit); ++last) {
      other.begin = std::min(other.begin, projections[last].begin);
      other.end = std::max(other.end, projections[last].end);
      // The pair is consistent if its two spans hold equally many alignment points.
      const bool is_consistent = target_points(other) == words[last + 1].first_point - words[first].first_point;
      const bool is_tight = is_consistent & (projections[last].end != 0) & (other.size() <= limit);
      tight |= uint32_t(is_tight) << (last - first);
    }
    words[first].tight = tight;
  }
}

std::vector<ShortPair> Bitext::short_pairs() const {
  std::vector<ShortPair> pairs;
  for (Position at = 0; at < source.tokens.size; ++at) {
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
