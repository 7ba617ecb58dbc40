// The text that a language model is estimated from, as the numbers of its words.
#pragma once

#include "builtin/lm/language_model.h"
#include "spool.h"

namespace mtfeat {

// The model's own symbols come first, after <unk>. The other words are numbered as they first appear.
constexpr Word kSentenceStart = 1;
constexpr Word kSentenceEnd = 2;
constexpr Word kFirstWord = 3;

// Some lines, with a vocabulary of their own, so that any thread can number them.
struct TextBlock {
  // Words are split wherever an ARPA reader would split them. The model's own symbols are left out.
  explicit TextBlock(View lines);

  Vocabulary words;
  std::vector<uint32_t> counts;  // of each word
  Cells tokens;                  // with </s> after each line
  std::vector<size_t> empty_lines;  // from 0
  std::vector<size_t> lines_with_symbols;
};

struct TrainingText {
  explicit TrainingText(Spool& spool);
  TrainingText(const TrainingText&) = delete;

  // A text with more tokens than a count can hold is a std::overflow_error.
  void add(const TextBlock& block);
  // Gets the memory for an n-gram at each token so far. The n-grams take over the tokens' own pages.
  void make_room_to_count(size_t order) { spool.make_room(token_count * (order - 1) / Spool::kPageCells); }
  // Divides the words into at most `bins` ranges, which occur about equally often. Returns each word's range.
  std::vector<uint32_t> word_ranges(size_t bins) const;

  Spool& spool;
  Vocabulary words;
  std::vector<uint32_t> counts;
  uint64_t token_count = 0;  // with </s>
  std::deque<Tape> blocks;
};

}  // namespace mtfeat
