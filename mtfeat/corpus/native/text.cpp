#include "text.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "large_vector.h"

namespace corpus {

namespace {

constexpr int kRecentBits = 15;
constexpr ptrdiff_t kShortBytes = 16;

bool ends_word(char c) { return mtfeat::is_blank(c) || c == '\n'; }

// Returns a mask of the bytes that come before the first space or control character, of eight.
uint64_t before_separator(uint64_t bytes) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  const uint64_t separators = (bytes - kEachByte * (' ' + 1)) & ~bytes & kEachByte * 0x80;
  const uint64_t first = separators & -separators;
  return (first >> 7) - 1;
}

}  // namespace

Text::Text() {
  // No token is spelt like kNoWord or kBoundary.
  vocabulary.add("");
  vocabulary.add(" ");
}

// Numbers the word at `at`, and moves past it.
Word Text::take_word(const char*& at, const char* end) {
  const char* const begin = at;
  if (end - begin > kShortBytes) {
    uint64_t halves[2];
    std::memcpy(halves, begin, sizeof halves);
    const uint64_t head_mask = before_separator(halves[0]);
    const uint64_t tail_mask = before_separator(halves[1]) & -(head_mask >> 63);
    const uint64_t last_mask = head_mask >> 63 ? tail_mask : head_mask;
    const size_t size = 8 * (head_mask >> 63) + __builtin_ctzll(~last_mask | 1ull << 63) / 8;
    if (ends_word(begin[size])) {
      const uint64_t head = halves[0] & head_mask;
      const uint64_t tail = halves[1] & tail_mask;
      ShortWord& known = recent_[(head ^ tail * 31) * 0x9e3779b97f4a7c15ull >> (64 - kRecentBits)];
      if (known.head != head || known.tail != tail) known = {head, tail, vocabulary.add({begin, size})};
      at += size;
      return known.number;
    }
  }
  at = std::find_if(begin, end, ends_word);
  return vocabulary.add(mtfeat::between(begin, at));
}

void Text::add(View lines) {
  if (tokens.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many words");
  recent_.resize(size_t{1} << kRecentBits);
  make_room(tokens, lines.size() + 1);
  while (!lines.empty()) {
    const View line = mtfeat::take_line(lines);
    for (const char* at = line.data(); at < mtfeat::end_of(line); ++at) {
      if (!mtfeat::is_blank(*at)) tokens.push_back(take_word(at, mtfeat::end_of(lines)));
    }
    tokens.push_back(kBoundary);
    starts.push_back(static_cast<Position>(tokens.size()));
  }
}

FinishedText::FinishedText(Text& text)
    : vocabulary(std::move(text.vocabulary)), tokens(std::move(text.tokens)), starts(std::move(text.starts)) {
  text = Text();
  for (Word word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary[word].find_first_of("]|\r") != View::npos) unusual_words.push_back(word);
  }
}

Concordance::Concordance(Slice<Word> tokens, size_t vocabulary_size)
    : first(vocabulary_size + 1), positions(large_vector<Position>(tokens.size)) {
  for (Word word : tokens) ++first[word + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<uint32_t> next = first;
  for (Position at = 0; at < tokens.size; ++at) positions[next[tokens[at]]++] = at;
}

}  // namespace corpus
