// Numbers the input's words as the corpus does, and finds where each occurs in the input.
#include "input_text.h"

#include <algorithm>

namespace corpus {

std::vector<bool> mark_words(const FinishedText& text, const std::vector<Word>& words) {
  std::vector<bool> marks(text.vocabulary.size());
  for (Word word : words) marks.at(word) = true;
  return marks;
}

InputText::InputText(const Sentences& sentences, const SuffixArray& corpus, const std::vector<bool>& left_out) {
  for (const auto& sentence : sentences) {
    for (const std::string& spelling : sentence) {
      const Word word = corpus.text.find(spelling);
      const bool is_usable = word >= kFirstWord && !left_out[word];
      if (is_usable) word_positions_.emplace_back(word, static_cast<Position>(tokens.size()));
      tokens.push_back(is_usable ? word : kNoWord);
    }
    tokens.push_back(kBoundary);
    sentence_at.resize(tokens.size(), static_cast<uint32_t>(starts.size() - 1));
    starts.push_back(static_cast<Position>(tokens.size()));
  }
  std::sort(word_positions_.begin(), word_positions_.end());
  for (const auto& [word, at] : word_positions_) {
    if (words.empty() || words.back() != word) words.push_back(word);
  }
  std::sort(words.begin(), words.end(), [&](Word a, Word b) { return corpus.find(a).size > corpus.find(b).size; });
}

std::vector<Position> InputText::positions(Word word) const {
  std::vector<Position> found;
  auto entry = std::lower_bound(word_positions_.begin(), word_positions_.end(), std::pair<Word, Position>(word, 0));
  for (; entry != word_positions_.end() && entry->first == word; ++entry) found.push_back(entry->second);
  return found;
}

}  // namespace corpus
