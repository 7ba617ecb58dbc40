#include "text.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace corpus {

void Text::add(View lines) {
  if (tokens.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many words");
  while (!lines.empty()) {
    View line = mtfeat::take_line(lines);
    for (View word; !(word = mtfeat::take_token(line)).empty();) tokens.push_back(vocabulary.add(word));
    tokens.push_back(kBoundary);
    starts.push_back(static_cast<Position>(tokens.size()));
  }
}

Concordance::Concordance(const Text& text) : first(text.vocabulary.size() + 1), positions(text.tokens.size()) {
  for (Word word : text.tokens) ++first[word + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<uint32_t> next = first;
  for (Position at = 0; at < text.tokens.size(); ++at) positions[next[text.tokens[at]]++] = at;
}

void sort_suffixes(const std::vector<Word>& tokens, Position* positions, size_t size) {
  constexpr size_t kSortDepth = 64;  // keeps sorting quick in a corpus that repeats itself
  struct Key {
    uint64_t next_two;
    Word third;
    Position at;
  };
  const size_t last = tokens.size() - 1;
  const auto token = [&](size_t at) { return at <= last ? tokens[at] : kNoWord; };
  std::vector<Key> keys(size);
  for (size_t index = 0; index < size; ++index) {
    const Position at = positions[index];
    keys[index] = {uint64_t{token(at + 1)} << 32 | token(at + 2), token(at + 3), at};
  }
  std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (a.next_two != b.next_two) return a.next_two < b.next_two;
    if (a.third != b.third) return a.third < b.third;
    for (size_t depth = 4; depth < kSortDepth; ++depth) {
      if (token(a.at + depth) != token(b.at + depth)) return token(a.at + depth) < token(b.at + depth);
    }
    return a.at < b.at;
  });
  for (size_t index = 0; index < size; ++index) positions[index] = keys[index].at;
}

}  // namespace corpus
