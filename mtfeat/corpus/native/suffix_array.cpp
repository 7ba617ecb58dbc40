// Sorts a text's suffixes, and finds the range of them that starts with a phrase.
#include "suffix_array.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "large_vector.h"

namespace corpus {

namespace {

// Suffixes that share so many words stay in the order of the text, which keeps sorting quick in a corpus that
// repeats itself.
constexpr uint32_t kSortDepth = 64;
constexpr size_t kFewSuffixes = 192;  // comparing so few is quicker than a radix sort
constexpr size_t kPrefetchDistance = 24;

// Sorts suffixes by as many of their words as fit 64 bits, and then each run of equal ones by the next words.
class SuffixSorter {
 public:
  explicit SuffixSorter(const FinishedText& text)
      : tokens_(text.tokens), word_bits_(64 - __builtin_clzll(text.vocabulary.size())) {}

  // The positions ascend, and hold the same word.
  void sort(Position* positions, size_t size) {
    if (size < 2) return;
    if (size > suffixes_.size()) {
      suffixes_ = large_vector<Suffix>(size);
      spare_ = large_vector<Suffix>(size);
    }
    for (size_t index = 0; index < size; ++index) suffixes_[index].at = positions[index];
    sort_from(1, suffixes_.data(), size);
    for (size_t index = 0; index < size; ++index) positions[index] = suffixes_[index].at;
  }

 private:
  struct Suffix {
    uint64_t key;
    Position at;
  };

  // The suffixes share their first `depth` words.
  void sort_from(uint32_t depth, Suffix* suffixes, size_t size) {
    const uint32_t words = std::min(64 / word_bits_, kSortDepth - depth);
    read_keys(depth, words, suffixes, size);
    if (size < kFewSuffixes) {
      std::sort(suffixes, suffixes + size,
                [](const Suffix& a, const Suffix& b) { return a.key != b.key ? a.key < b.key : a.at < b.at; });
    } else {
      radix_sort(suffixes, size, words * word_bits_);
    }
    if (depth + words == kSortDepth) return;
    size_t end = 0;
    for (size_t begin = 0; begin < size; begin = end) {
      for (end = begin + 1; end < size && suffixes[end].key == suffixes[begin].key;) ++end;
      if (end - begin > 1) sort_from(depth + words, suffixes + begin, end - begin);
    }
  }

  void read_keys(uint32_t depth, uint32_t words, Suffix* suffixes, size_t size) const {
    for (size_t index = 0; index < size; ++index) {
      if (index + kPrefetchDistance < size) __builtin_prefetch(tokens_.data + suffixes[index + kPrefetchDistance].at + depth);
      const size_t first = size_t{suffixes[index].at} + depth;
      uint64_t key = 0;
      for (size_t at = first; at < first + words; ++at) key = key << word_bits_ | (at < tokens_.size ? tokens_[at] : kNoWord);
      suffixes[index].key = key;
    }
  }

  // A stable sort, from the lowest digit up. A short list gets small digits, whose counts are quicker to clear.
  void radix_sort(Suffix* suffixes, size_t size, uint32_t key_bits) {
    constexpr uint32_t kMostDigitBits = 11;
    const uint32_t digit_bits = size < 4096 ? 8 : kMostDigitBits;
    const uint64_t mask = (1u << digit_bits) - 1;
    std::array<uint32_t, 1 << kMostDigitBits> places;
    Suffix* from = suffixes;
    Suffix* to = spare_.data();
    for (uint32_t shift = 0; shift < key_bits; shift += digit_bits) {
      std::fill_n(places.begin(), mask + 1, 0);
      for (size_t index = 0; index < size; ++index) ++places[from[index].key >> shift & mask];
      std::exclusive_scan(places.begin(), places.begin() + mask + 1, places.begin(), uint32_t{0});
      for (size_t index = 0; index < size; ++index) to[places[from[index].key >> shift & mask]++] = from[index];
      std::swap(from, to);
    }
    if (from != suffixes) std::copy_n(from, size, suffixes);
  }

  const Slice<Word> tokens_;
  const uint32_t word_bits_;
  std::vector<Suffix> suffixes_;
  std::vector<Suffix> spare_;
};

}  // namespace

SuffixArray::SuffixArray(const FinishedText& text) : text(text) {
  Concordance concordance(text.tokens, text.vocabulary.size());
  first_ = Array<uint32_t>(std::move(concordance.first));
  positions_ = Array<Position>(std::move(concordance.positions));
}

void SuffixArray::sort(const std::vector<Word>& words) {
  SuffixSorter sorter(text);
  for (Word word : words) sorter.sort(&positions_.edit(first_[word]), find(word).size);
}

Slice<Position> SuffixArray::narrow(Slice<Position> phrase, uint32_t length, Word next) const {
  const Word* const tokens = text.tokens.data + length;
  const Position* begin = std::partition_point(phrase.begin(), phrase.end(), [&](Position at) { return tokens[at] < next; });
  const Position* end = std::partition_point(begin, phrase.end(), [&](Position at) { return tokens[at] == next; });
  return {begin, size_t(end - begin)};
}

}  // namespace corpus
