// Rule extraction grows patterns one word at a time. From a pattern's occurrences in the corpus (its `Matches`), the scanner
// finds in one pass those of all the patterns that are one word longer and occur in the sentences to translate (the input).
// A pattern is a source side without its leading and trailing nonterminals, such as "the [X] of".
//
// The corpus is scanned as *codes*: 16-bit word numbers, which rare words share. A *boundary* is the code that ends a
// sentence, and a *chunk* is a run of codes that are handled together.
#pragma once

#include "large_vector.h"
#include "matches.h"
#include "suffix_array.h"
#include "word_codes.h"

namespace corpus {

// A pattern's next word, which comes directly or after a nonterminal.
struct Extension {
  bool after_nonterminal;
  Word word;
  Slice<Occurrence> in_input;
  Matches in_corpus;
};

// Patterns with a nonterminal are looked for in *windows*: the text that a rule can reach from each occurrence of their first
// word, as WordCodes. A word is *wanted* if it extends the pattern in the input. The first word's scan copies side by side the
// windows that have any wanted word, so the corpus is read at random only once.
class Scanner {
 public:
  Scanner(const Bitext& bitext, const SuffixArray& suffixes, const WordCodes& codes);

  // Turns to the patterns that start with this word. Returns the word's own matches, which must be scanned first.
  Matches start(Word word);
  // Adds at most `limit` of a pattern's occurrences to `samples`.
  void sample(const Matches& pattern, uint32_t limit, std::vector<Occurrence>& samples) const;
  // Fills each extension's `in_corpus`. There must be some, sorted by `after_nonterminal` and then by word.
  void scan(const Matches& pattern, std::vector<Extension>& extensions);

 private:
  static constexpr size_t kBlock = 128;  // occurrences that go through each stage together
  static constexpr size_t kPrefetchDistance = 32;
  static constexpr uint32_t kChunk = 16;  // codes
  static constexpr uint32_t kQuad = 4;    // the codes in 64 bits

  // An occurrence, with a bit for each later offset whose code is that of a wanted word.
  struct Candidate {
    Occurrence occurrence;
    uint32_t offsets;
  };

  void scan_word(std::vector<Extension>& extensions);
  void scan_phrase(const Matches& pattern, std::vector<Extension>& extensions);
  void scan_gapped(const OccurrenceList& pattern, std::vector<Extension>& extensions);
  template <class OccurrenceAt, class Offsets>
  void scan_windows(size_t size, OccurrenceAt occurrence_at, Offsets offsets_of, std::vector<Extension>& extensions);
  void prefetch_text(size_t first_rank, size_t step) const;
  void copy_window(Position at, WordCodes::Code* window) const;
  void want(const std::vector<Extension>& extensions, bool is_wanted);
  const WordCodes::Code* window_of(Occurrence match) const { return &windows_[size_t{match.start} * width_]; }
  Position position_of(Occurrence match) const { return starts_[match.start]; }
  uint32_t wanted_next(Occurrence occurrence) const;
  uint32_t wanted_later(Occurrence occurrence) const;
  void hand_out(Slice<Candidate> candidates, std::vector<Extension>& extensions) const;
  static Extension* find(std::vector<Extension>& extensions, bool after_nonterminal, Word word);

  const Word* const tokens_;
  const SuffixArray& suffixes_;
  const WordCodes& codes_;
  const uint32_t width_;                                // of a window: whole chunks, with room for a boundary at the end
  std::array<WordCodes::Code, 2 * kChunk> in_span_{};  // all ones at the offsets that a rule can reach
  Slice<Position> positions_;                           // of the first word
  size_t window_count_ = 0;
  size_t window_room_ = 0;
  AlignedArray<WordCodes::Code> windows_;  // each is filled with boundaries from the end of its sentence or span
  AlignedArray<uint32_t> ranks_;           // by window: its index in `positions_`
  AlignedArray<Position> starts_;          // by window: its position in the corpus
  // By `after_nonterminal` and by code: whether it is wanted, and the number of an extension that wants it.
  std::array<std::vector<uint8_t>, 2> is_wanted_;
  std::array<std::vector<uint32_t>, 2> extension_of_;
  std::array<Candidate, kBlock> candidates_;
};

}  // namespace corpus
