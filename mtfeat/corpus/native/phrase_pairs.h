// The phrase pairs of a corpus (Koehn et al. 2003): two spans with an alignment point inside, and none that leaves
// them. Unlike hierarchical rules, they may have unaligned words at their edges.
#pragma once

#include <array>

#include "bitext.h"
#include "suffix_array.h"

namespace corpus {

// How many distinct pairs were seen once, twice, and so on. Good-Turing smoothing discounts the rare ones.
using CountsOfCounts = std::array<uint64_t, 10>;

// The hash is never 0, which marks a free slot.
inline uint64_t hash_phrase(Slice<Word> words, uint64_t hash = 0) {
  for (Word word : words) hash = extend_hash(hash, word);
  return hash | 1;
}

struct TargetPhrase {
  uint64_t hash;
  uint32_t pairs;  // how many phrase pairs it is in
};

class PhrasePairs {
 public:
  // Neither side of a pair has more than `max_length` words.
  PhrasePairs(const Bitext& bitext, uint32_t max_length);

  // Calls `visit` with each target span that makes a pair with a source span.
  template <class Visit>
  void for_each_target(Span source, Visit visit) const {
    const size_t points = bitext.partners(source).size;
    if (!points) return;
    const Span least = bitext.project(source);
    if (least.size() > max_length || bitext.target_points(least) != points) return;
    for (Position begin = least.begin; least.end - begin <= max_length; --begin) {
      for (Position end = least.end; end - begin <= max_length; ++end) {
        visit(Span{begin, end});
        if (!bitext.is_unaligned_target(end)) break;
      }
      if (!bitext.is_unaligned_target(begin - 1)) break;
    }
  }

  // Calls `visit` with each position of a phrase of `length` words, once its pairs have been fetched from memory.
  template <class Visit>
  void for_each_fetched(Slice<Position> positions, uint32_t length, Visit visit) const {
    constexpr size_t kBlock = 96;
    for (size_t first = 0; first < positions.size; first += kBlock) {
      const Slice<Position> block{positions.data + first, std::min(kBlock, positions.size - first)};
      for (Position at : block) {
        bitext.prefetch_word(at - 1);
        bitext.prefetch_word(at + length);
      }
      for (Position at : block) bitext.prefetch_partners(at);
      for (Position at : block) {
        bitext.prefetch_target(at);
        bitext.prefetch_target_points(at);
      }
      for (Position at : block) visit(at);
    }
  }

  // Replaces `found` by the target phrases of one sentence's pairs.
  void list_target_phrases(size_t sentence, std::vector<TargetPhrase>& found) const;
  // Counts only the pairs whose source phrase starts with one of these words.
  CountsOfCounts count_counts(const SuffixArray& suffixes, const std::vector<Word>& words) const;

  const Bitext& bitext;
  const uint32_t max_length;
};

}  // namespace corpus
