// Tokenised text as one array of word numbers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace corpus {

using Word = uint32_t;
using Position = uint32_t;

constexpr Word kNoWord = 0;    // unknown, or the partner of an unaligned word
constexpr Word kBoundary = 1;  // stands before and after every sentence
constexpr Word kFirstWord = 2;

// Numbers words in order of first appearance.
class Vocabulary {
 public:
  Word add(std::string_view spelling);
  Word find(std::string_view spelling) const { return slots_[locate(spelling)]; }
  std::string_view operator[](Word word) const {
    return {letters_.data() + offsets_[word], offsets_[word + 1] - offsets_[word]};
  }
  size_t size() const { return offsets_.size() - 1; }

 private:
  size_t locate(std::string_view spelling) const;

  std::string letters_;
  std::vector<size_t> offsets_ = std::vector<size_t>(kFirstWord + 1);
  std::vector<Word> slots_ = std::vector<Word>(1024);
};

struct Text {
  // Takes whole lines, each ending in a newline. Words are split at spaces and tabs.
  void add(std::string_view lines);
  size_t sentences() const { return starts.size() - 1; }
  uint32_t length(size_t sentence) const { return starts[sentence + 1] - starts[sentence] - 1; }

  Vocabulary vocabulary;
  std::vector<Word> tokens{kBoundary};
  std::vector<Position> starts{1};
};

// The text's positions grouped by word: word w is at positions[first[w]] to positions[first[w + 1] - 1].
struct Concordance {
  explicit Concordance(const Text& text);

  std::vector<uint32_t> first;
  std::vector<Position> positions;
};

}  // namespace corpus
