// Where source sides match sentences. A gap covers one word or more.
#pragma once

#include "common/table.h"

namespace mtfeat {

using Tokens = std::vector<std::string>;

// A source side as runs of words. One pattern serves many sides in turn, to save allocations.
class Pattern {
 public:
  using Words = std::vector<uint32_t>;

  struct Run {
    const uint32_t* words;
    int size, gaps_before;
    int earliest = 0, latest = 0;  // the range of starts that leaves room for the other runs

    bool is_at(const Words& sentence, int start) const;
  };

  // Of a `factored` word, only the first factor counts.
  explicit Pattern(bool factored) : factored_(factored) {}

  // Sentences are numbered before the sides that are to match them.
  Words number(const Tokens& sentence);
  // False if a word is in none of the sentences.
  bool read(const Table& table, Slice<Symbol> side);
  bool matches(const Words& sentence);
  // cdec's extractor pads the sentence, so it also writes rules whose outer gaps have nothing to cover.
  bool matches_without_outer_gaps(const Words& sentence);
  // Once it is known to match.
  void find_latest(const Words& sentence);

  Words words;
  std::vector<Run> runs;
  int gaps_after = 0;

 private:
  bool factored_;
  Vocabulary vocabulary_;
};

struct PhrasePlaces {
  // A row of (side, run, start, end) for each place of each run of two or more words, within a match of its
  // whole side. Runs are numbered through the list.
  std::vector<int32_t> rows;
  size_t unmatched_rules = 0;  // whose words are not in the sentence
};

PhrasePlaces find_phrases(const RuleList& rules, const Tokens& sentence, bool factored);

}  // namespace mtfeat
