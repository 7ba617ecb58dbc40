// Finding where a core (see rules.h) goes on with one more word, in one scan of the core's occurrences.
#pragma once

#include "rules.h"
#include "word_codes.h"

namespace corpus {

// Where a core occurs in the corpus, in suffix order. Each `start` counts the occurrences of the core's first word.
// A single word's occurrences need no list.
struct Matches {
  size_t size() const { return of_word + listed.size(); }
  Occurrence operator[](size_t index) const { return of_word ? Occurrence{Position(index), 1} : listed[index]; }

  size_t of_word = 0;
  std::vector<Occurrence> listed;
};

// A core's next word, which comes directly or after a nonterminal.
struct Extension {
  bool after_nonterminal;
  Word word;
  Slice<Occurrence> in_input;
  Matches in_corpus;
};

// All cores that start with one word are looked for in the windows of text that start with it. The windows are
// copied side by side first, so the corpus is read at random only once.
class Scanner {
 public:
  Scanner(const Bitext& bitext, const WordCodes& codes);

  // Turns to the cores that start with the word at these positions. Returns that word's own matches.
  Matches start(Slice<Position> positions);
  Occurrence in_corpus(Occurrence match) const { return {positions_[match.start], match.words}; }
  // Fills each extension's `in_corpus`. There must be some, sorted by `after_nonterminal` and then by word.
  void scan(const Matches& core, std::vector<Extension>& extensions);

 private:
  static constexpr size_t kBlock = 128;  // occurrences that go through each stage together
  static constexpr size_t kPrefetchDistance = 32;
  static constexpr uint32_t kChunk = 16;  // codes

  // An occurrence, with a bit for each later offset whose code is that of a wanted word.
  struct Candidate {
    Occurrence occurrence;
    uint32_t offsets;
  };

  void copy_window(Position at, WordCodes::Code* window) const;
  void want(const std::vector<Extension>& extensions, bool is_wanted);
  const WordCodes::Code* window_of(Occurrence match) const { return &windows_[size_t{match.start} * width_]; }
  uint32_t wanted_next(Occurrence occurrence) const;
  uint32_t wanted_later(Occurrence occurrence) const;
  template <class Offsets>
  Slice<Candidate> find_candidates(const Matches& core, size_t begin, Offsets offsets_of);
  void hand_out(Slice<Candidate> candidates, std::vector<Extension>& extensions) const;
  static Extension* find(std::vector<Extension>& extensions, bool after_nonterminal, Word word);

  const Word* const tokens_;
  const WordCodes& codes_;
  const uint32_t max_span_;
  const uint32_t width_;  // of a window: whole chunks, with room for a boundary at the end
  Slice<Position> positions_;
  std::vector<WordCodes::Code> windows_;  // each is filled with boundaries from the end of its sentence or span
  // By `after_nonterminal` and by code: whether it is wanted, and the number of an extension that wants it.
  std::array<std::vector<uint8_t>, 2> is_wanted_;
  std::array<std::vector<uint32_t>, 2> extension_of_;
  std::array<Candidate, kBlock> candidates_;
};

}  // namespace corpus
