// Gives each word a two-byte code by its frequency, so that extraction has less memory to scan.
#include "word_codes.h"

#include <algorithm>
#include <numeric>

#include "large_vector.h"

namespace corpus {

WordCodes::WordCodes(const FinishedText& text) {
  std::vector<uint32_t> counts(text.vocabulary.size());
  for (Word word : text.tokens) ++counts[word];
  counts[kBoundary] = UINT32_MAX;  // so that it comes first, and gets kBoundaryCode
  std::vector<Word> ranked(counts.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::stable_sort(ranked.begin(), ranked.end(), [&](Word a, Word b) { return counts[a] > counts[b]; });

  std::vector<Code> by_word(ranked.size());
  for (size_t rank = 0; rank < ranked.size(); ++rank) {
    by_word[ranked[rank]] = Code(rank < kCount ? rank : kFirstShared + rank % (kCount - kFirstShared));
  }
  std::vector<Code> by_position = large_vector<Code>(text.tokens.size + kPadding);
  std::transform(text.tokens.begin(), text.tokens.end(), by_position.begin(), [&](Word word) { return by_word[word]; });
  by_word_ = Array<Code>(std::move(by_word));
  by_position_ = Array<Code>(std::move(by_position));
}

}  // namespace corpus
