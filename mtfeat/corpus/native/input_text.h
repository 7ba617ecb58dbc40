// The sentences that rules are extracted for, in the corpus's word numbers.
#pragma once

#include "suffix_array.h"

namespace corpus {

using Sentences = std::vector<std::vector<std::string>>;

// Returns a flag for each word of the text's vocabulary, which is set for these.
std::vector<bool> mark_words(const FinishedText& text, const std::vector<Word>& words);

struct InputText {
  // A word becomes kNoWord if the corpus lacks it, or if it is marked in `left_out`.
  InputText(const Sentences& sentences, const SuffixArray& corpus, const std::vector<bool>& left_out);

  size_t sentences() const { return starts.size() - 1; }
  std::vector<Position> positions(Word word) const;

  std::vector<Word> tokens{kBoundary};
  std::vector<Position> starts{1};       // of each sentence, and one past the last
  std::vector<uint32_t> sentence_at{0};  // by position
  std::vector<Word> words;  // the distinct ones, with the corpus's commonest first

 private:
  std::vector<std::pair<Word, Position>> word_positions_;  // sorted
};

}  // namespace corpus
