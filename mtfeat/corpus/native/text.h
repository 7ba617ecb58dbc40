// Tokenised text as one array of word numbers.
#pragma once

#include "common/vocabulary.h"

namespace corpus {

using mtfeat::Array;
using mtfeat::Slice;
using mtfeat::View;
using Word = uint32_t;
using Position = uint32_t;

constexpr Word kNoWord = 0;    // unknown, or the partner of an unaligned word
constexpr Word kBoundary = 1;  // stands before and after every sentence
constexpr Word kFirstWord = 2;

struct Span {
  Position begin;
  Position end;

  uint32_t size() const { return end - begin; }
};

template <class Item>
Slice<Item> slice_of(const std::vector<Item>& items) {
  return {items.data(), items.size()};
}

// A text that is being read.
struct Text {
  Text();

  // Takes whole lines, each ending in a newline. Words are split at spaces and tabs.
  void add(View lines);
  size_t sentences() const { return starts.size() - 1; }
  uint32_t length(size_t sentence) const { return starts[sentence + 1] - starts[sentence] - 1; }

  mtfeat::Vocabulary vocabulary;
  std::vector<Word> tokens{kBoundary};
  std::vector<Position> starts{1};  // of each sentence, and one past the last
};

// A text that has been read to its end, in a form that can be saved and mapped.
struct FinishedText {
  FinishedText() = default;
  // Leaves `text` empty.
  explicit FinishedText(Text& text);

  Word find(View word) const { return vocabulary.find(word) == mtfeat::kNone ? kNoWord : vocabulary.find(word); }
  size_t sentences() const { return starts.size - 1; }
  uint32_t length(size_t sentence) const { return starts[sentence + 1] - starts[sentence] - 1; }
  Slice<Word> words(Span span) const { return {tokens.data + span.begin, span.size()}; }

  // Saves the arrays, or maps them from a saved index.
  template <class Blob>
  void transfer(Blob& blob) {
    vocabulary.transfer(blob);
    blob(tokens);
    blob(starts);
    blob(unusual_words);
  }

  mtfeat::Vocabulary vocabulary;
  Array<Word> tokens;
  Array<Position> starts;
  Array<Word> unusual_words;  // those with a character that may make a decoder take them for rule syntax
};

// The text's positions grouped by word: word w is at positions[first[w]] to positions[first[w + 1] - 1].
struct Concordance {
  Concordance(Slice<Word> tokens, size_t vocabulary_size);
  explicit Concordance(const Text& text) : Concordance(slice_of(text.tokens), text.vocabulary.size()) {}

  std::vector<uint32_t> first;
  std::vector<Position> positions;
};

}  // namespace corpus
