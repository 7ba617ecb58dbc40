#include "text.h"

#include <numeric>
#include <stdexcept>

namespace corpus {

size_t Vocabulary::locate(std::string_view spelling) const {
  uint64_t hash = 14695981039346656037ull;  // FNV-1a
  for (unsigned char letter : spelling) hash = (hash ^ letter) * 1099511628211ull;
  const size_t mask = slots_.size() - 1;
  size_t slot = (hash ^ hash >> 32) & mask;
  while (slots_[slot] != kNoWord && (*this)[slots_[slot]] != spelling) slot = (slot + 1) & mask;
  return slot;
}

Word Vocabulary::add(std::string_view spelling) {
  const size_t slot = locate(spelling);
  if (slots_[slot] != kNoWord) return slots_[slot];
  const Word word = slots_[slot] = static_cast<Word>(size());
  letters_ += spelling;
  offsets_.push_back(letters_.size());
  if (2 * size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), kNoWord);
    for (Word known = kFirstWord; known < size(); ++known) slots_[locate((*this)[known])] = known;
  }
  return word;
}

void Text::add(std::string_view lines) {
  if (!lines.empty() && lines.back() != '\n') throw std::invalid_argument("the last line is not ended");
  if (tokens.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many words");
  size_t begin = 0;
  for (size_t end = 0; end < lines.size(); ++end) {
    const char letter = lines[end];
    if (letter != ' ' && letter != '\n' && letter != '\t') continue;
    if (end > begin) tokens.push_back(vocabulary.add(lines.substr(begin, end - begin)));
    begin = end + 1;
    if (letter == '\n') {
      tokens.push_back(kBoundary);
      starts.push_back(static_cast<Position>(tokens.size()));
    }
  }
}

Concordance::Concordance(const Text& text) : first(text.vocabulary.size() + 1), positions(text.tokens.size()) {
  for (Word word : text.tokens) ++first[word + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<uint32_t> next = first;
  for (Position at = 0; at < text.tokens.size(); ++at) positions[next[text.tokens[at]]++] = at;
}

}  // namespace corpus
