// Lists and counts the phrase pairs that are consistent with a corpus's word alignment.
#include "phrase_pairs.h"

namespace corpus {

namespace {

// A sentence pair's alignment, seen from the target. Source positions count from the sentence's start.
struct Projections {
  // A point between two source words: the unaligned words on each side of it, and the alignment points before it.
  struct Cut {
    uint32_t unaligned_before;
    uint32_t unaligned_after;
    uint32_t points_before;
  };

  void read(const Bitext& bitext, size_t sentence) {
    const uint32_t length = bitext.source.length(sentence);
    sources.assign(bitext.target.length(sentence), {UINT32_MAX, 0});
    cuts.assign(length + 1, {});
    for (uint32_t word = 0; word < length; ++word) {
      const Slice<Position> partners = bitext.partners(bitext.source.starts[sentence] + word);
      for (Position partner : partners) {
        Span& span = sources[partner - bitext.target.starts[sentence]];
        span = {std::min(span.begin, word), word + 1};
      }
      cuts[word + 1].unaligned_before = partners.size ? 0 : cuts[word].unaligned_before + 1;
      cuts[word + 1].points_before = cuts[word].points_before + uint32_t(partners.size);
    }
    for (uint32_t word = length; word-- > 0;) {
      cuts[word].unaligned_after = cuts[word + 1].unaligned_before ? cuts[word + 1].unaligned_after + 1 : 0;
    }
  }

  uint32_t points(Span source) const { return cuts[source.end].points_before - cuts[source.begin].points_before; }

  // Counts the ways to widen a source span by at most `room` unaligned words.
  uint32_t widenings(Span source, uint32_t room) const {
    const uint32_t left = std::min(cuts[source.begin].unaligned_before, room);
    const uint32_t right = std::min(cuts[source.end].unaligned_after, room);
    // All (left + 1) × (right + 1) choices count, less the triangle of those that would be too wide.
    const uint32_t excess = std::max(left + right, room) - room;
    return (left + 1) * (right + 1) - excess * (excess + 1) / 2;
  }

  std::vector<Span> sources;  // by target word: the span of its alignment points
  std::vector<Cut> cuts;
};

}  // namespace

PhrasePairs::PhrasePairs(const Bitext& bitext, uint32_t max_length) : bitext(bitext), max_length(max_length) {
  if (max_length < 1 || max_length > kMaxSpan) throw std::invalid_argument("the length limit is out of range");
}

void PhrasePairs::list_target_phrases(size_t sentence, std::vector<TargetPhrase>& found) const {
  thread_local Projections reused;
  Projections& projections = reused;  // so that the loop below does not look it up each time
  projections.read(bitext, sentence);
  const Position start = bitext.target.starts[sentence];
  const uint32_t length = bitext.target.length(sentence);
  found.resize(size_t{length} * max_length);
  size_t count = 0;
  for (uint32_t first = 0; first < length; ++first) {
    Span source{UINT32_MAX, 0};
    uint64_t hash = 0;
    for (uint32_t last = first; last < std::min(length, first + max_length); ++last) {
      hash = extend_hash(hash, bitext.target.tokens[start + last]);
      source.begin = std::min(source.begin, projections.sources[last].begin);
      source.end = std::max(source.end, projections.sources[last].end);
      if (!source.end) continue;
      const bool is_consistent = projections.points(source) == bitext.target_points({start + first, start + last + 1});
      found[count] = {hash | 1, projections.widenings(source, max_length - source.size())};
      count += is_consistent & (source.size() <= max_length);
    }
  }
  found.resize(count);
}

CountsOfCounts PhrasePairs::count_counts(const SuffixArray& suffixes, const std::vector<Word>& words) const {
  CountsOfCounts seen{};
  std::vector<uint64_t> hashes;
  for (Word word : words) {
    hashes.clear();
    for_each_fetched(suffixes.find(word), 1, [&](Position begin) {
      for (Position last = begin; last - begin < max_length && bitext.source.tokens[last] != kBoundary; ++last) {
        const Span source{begin, last + 1};
        const uint64_t prefix = extend_hash(hash_phrase(bitext.source.words(source)), kBoundary);
        for_each_target(source, [&](Span target) { hashes.push_back(hash_phrase(bitext.target.words(target), prefix)); });
      }
    });
    std::sort(hashes.begin(), hashes.end());
    size_t end = 0;
    for (size_t begin = 0; begin < hashes.size(); begin = end) {
      while (end < hashes.size() && hashes[end] == hashes[begin]) ++end;
      if (end - begin < seen.size()) ++seen[end - begin];
    }
  }
  return seen;
}

}  // namespace corpus
