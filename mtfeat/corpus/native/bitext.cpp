#include "bitext.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace corpus {

std::optional<std::string> Links::add(std::string_view lines) {
  if (links.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many links");
  while (!lines.empty()) {
    View line = mtfeat::take_line(lines);
    for (View token; !(token = mtfeat::take_token(line)).empty();) {
      Link& link = links.emplace_back();
      if (!mtfeat::parse_link(token, link.first, link.second)) return std::string(token);
    }
    const auto first = links.begin() + starts.back();
    if (!std::is_sorted(first, links.end())) std::sort(first, links.end());
    links.erase(std::unique(first, links.end()), links.end());
    starts.push_back(static_cast<uint32_t>(links.size()));
  }
  return std::nullopt;
}

Bitext::Bitext(const Text& source, const Text& target, const Links& links, uint32_t max_span)
    : source(source), target(target), links(links), max_span(max_span), words_(source.tokens.size()),
      linked_(links.links.size()) {
  if (source.sentences() != target.sentences() || source.sentences() != links.sentences()) {
    throw std::invalid_argument("the numbers of sentences differ");
  }
  if (max_span < 1 || max_span > kMaxSpan) throw std::invalid_argument("the span limit is out of range");
}

std::optional<BadLink> Bitext::index(size_t begin, size_t end) {
  std::vector<uint32_t> links_before;  // by target position in the sentence
  for (size_t sentence = begin; sentence < std::min(end, source.sentences()); ++sentence) {
    const uint32_t last = links.starts[sentence + 1];
    links_before.assign(target.length(sentence) + 1, 0);
    uint32_t number = links.starts[sentence];
    for (uint32_t word = 0; word <= source.length(sentence); ++word) {
      words_[source.starts[sentence] + word].first_link = number;
      if (word == source.length(sentence)) break;
      for (; number < last && links.links[number].first == word; ++number) {
        const uint32_t partner = links.links[number].second;
        if (partner >= target.length(sentence)) return BadLink{sentence, links.links[number]};
        linked_[number] = target.starts[sentence] + partner;
        ++links_before[partner + 1];
      }
    }
    if (number < last) return BadLink{sentence, links.links[number]};
    std::partial_sum(links_before.begin(), links_before.end(), links_before.begin());
    mark_tight_pairs(sentence, links_before);
  }
  return std::nullopt;
}

void Bitext::mark_tight_pairs(size_t sentence, const std::vector<uint32_t>& links_before) {
  const Position stop = source.starts[sentence + 1] - 1, origin = target.starts[sentence];
  for (Position begin = source.starts[sentence]; begin < stop; ++begin) {
    if (links_begin(begin) == links_end(begin)) continue;
    Position low = UINT32_MAX, high = 0;
    uint32_t tight = 0;
    for (Position last = begin; last < std::min(stop, begin + max_span); ++last) {
      if (links_begin(last) == links_end(last)) continue;
      low = std::min(low, *links_begin(last) - origin);
      high = std::max(high, links_end(last)[-1] - origin + 1);
      if (high - low > max_span) break;
      // The pair is consistent if its two spans hold equally many alignment points.
      const bool closed = links_before[high] - links_before[low] == links_end(last) - links_begin(begin);
      tight |= uint32_t{closed} << (last - begin);
    }
    words_[begin].tight = tight;
  }
}

Span Bitext::project(Span span) const {
  const auto [low, high] = std::minmax_element(links_begin(span.begin), links_begin(span.end));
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
