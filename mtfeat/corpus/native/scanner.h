// Finding where a core (see rules.h) goes on with one more word, in one scan of the core's occurrences.
#pragma once

#include "rules.h"
#include "word_codes.h"

namespace corpus {

// Where a core occurs in the corpus, in suffix order. A single word's positions are used where they lie.
struct Matches {
  size_t size() const { return of_word.size + listed.size(); }
  Occurrence operator[](size_t index) const { return of_word.size ? Occurrence{of_word[index], 1} : listed[index]; }

  Slice<Position> of_word;
  std::vector<Occurrence> listed;
};

// A core's next word, which comes directly or after a nonterminal.
struct Extension {
  bool after_nonterminal;
  Word word;
  Slice<Occurrence> in_input;
  Matches in_corpus;
};

class Scanner {
 public:
  Scanner(const Bitext& bitext, const WordCodes& codes);

  // Fills each extension's `in_corpus`.
  void scan(const Matches& core, std::vector<Extension>& extensions);

 private:
  static constexpr size_t kBlock = 128;  // occurrences that go through each stage together

  // An occurrence, with a bit for each later offset whose code is that of a wanted word.
  struct Candidates {
    Occurrence occurrence;
    uint32_t offsets;
  };
  struct Hit {
    Occurrence longer;
    const Word* word;  // a word with a shared code must be read from the text
    uint32_t kind;     // 1 after a nonterminal, or else 0
  };

  void want(const std::vector<Extension>& extensions, bool is_wanted);
  uint32_t wanted_offsets(Occurrence occurrence) const;
  uint32_t wanted_next(Occurrence occurrence) const;
  template <class Offsets>
  size_t find_candidates(const Matches& core, size_t begin, Offsets offsets_of);
  size_t list_hits(size_t candidates);
  void hand_out(size_t hits, std::vector<Extension>& extensions);

  const Word* const tokens_;
  const WordCodes& codes_;
  const uint32_t max_span_;
  std::array<uint64_t, WordCodes::kCount> flags_{};   // by code: bit 0 if it is wanted, and bit 32 for the boundary
  std::vector<std::array<uint32_t, 2>> extension_of_;  // by word and kind: 1 + the extension's number, or 0
  std::array<Candidates, kBlock> candidates_;
  std::array<Hit, kBlock * kMaxSpan> hits_;
  std::array<std::pair<uint32_t, Occurrence>, kBlock * kMaxSpan> found_;  // each with an entry of `extension_of_`
};

}  // namespace corpus
