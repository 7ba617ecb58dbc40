// Tokenised text as one array of word numbers.
#pragma once

#include "common/vocabulary.h"

namespace corpus {

using mtfeat::View;
using Word = uint32_t;
using Position = uint32_t;

constexpr Word kNoWord = 0;    // unknown, or the partner of an unaligned word
constexpr Word kBoundary = 1;  // stands before and after every sentence
constexpr Word kFirstWord = 2;

struct Text {
  Text() { vocabulary.add(""), vocabulary.add(" "); }  // no token is spelt like kNoWord or kBoundary

  // Takes whole lines, each ending in a newline. Words are split at spaces and tabs.
  void add(View lines);
  Word find(View word) const { return vocabulary.find(word) == mtfeat::kNone ? kNoWord : vocabulary.find(word); }
  size_t sentences() const { return starts.size() - 1; }
  uint32_t length(size_t sentence) const { return starts[sentence + 1] - starts[sentence] - 1; }

  mtfeat::Vocabulary vocabulary;
  std::vector<Word> tokens{kBoundary};
  std::vector<Position> starts{1};
};

// The text's positions grouped by word: word w is at positions[first[w]] to positions[first[w + 1] - 1].
struct Concordance {
  explicit Concordance(const Text& text);

  std::vector<uint32_t> first;
  std::vector<Position> positions;
};

// The positions all hold one word, and none is the last token.
void sort_suffixes(const std::vector<Word>& tokens, Position* positions, size_t size);

}  // namespace corpus
