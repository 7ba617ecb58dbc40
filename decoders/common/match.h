// Matching source sides against sentences. A nonterminal covers one word or more.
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
    int size, nonterminals_before;
    int earliest = 0, latest = 0;  // the range of starts that leaves room for the other runs

    bool is_at(const Words& sentence, int start) const;
  };

  // Of a `factored` word, only the first factor counts.
  explicit Pattern(bool factored) : factored_(factored) {}

  // Gives a sentence's words their ids. Call it for all sentences before reading a side.
  Words number(const Tokens& sentence);
  // Makes this the side's pattern. Returns false if a word is in none of the sentences.
  bool read(const Table& table, Slice<Symbol> side);
  bool matches(const Words& sentence);
  // cdec's extractor pads the sentence, so it also writes rules whose outer nonterminals have nothing to cover.
  bool matches_without_outer_nonterminals(const Words& sentence);
  // Sets each run's `latest`. The pattern must be known to match.
  void find_latest(const Words& sentence);

  Words words;
  std::vector<Run> runs;
  int nonterminals_after = 0;

 private:
  bool factored_;
  Vocabulary vocabulary_;
};

// The rule applications in a sentence: every match of each source side, for each rule that has that side.
class RuleApplications {
 public:
  // A side with nonterminals must fit in `span_limit` words. Throws overflow_error for too many applications.
  RuleApplications(const RuleList& rules, const Tokens& sentence, Tokens marks, bool factored, int span_limit);

  uint32_t match_count(uint32_t side) const { return uint32_t(first_matches[side + 1] - first_matches[side]); }
  // The position of each of the side's symbols, or -1 for a nonterminal.
  const int32_t* match(uint32_t side, uint32_t number) const { return positions.data() + starts[first_matches[side] + number]; }
  // The number of the side's match with these positions, or kNone.
  uint32_t find(uint32_t side, const std::vector<int32_t>& wanted) const;

  const Tokens marks;  // by position: what a rule's text adds to the word there
  std::vector<int64_t> first_matches{0}, starts{0};  // by side, and by match
  std::vector<int32_t> positions;
  std::vector<uint32_t> first_applications{0};  // by rule: the number of its first application

 private:
  void extend(const Pattern& pattern, const Pattern::Words& sentence, size_t run, int from, int end, int span_limit);

  std::vector<int32_t> partial_;
};

struct PhrasePlaces {
  // A row of (side, run, start, end) for each occurrence of each run of two or more words, within a match of its
  // whole side. Runs are numbered through the list.
  std::vector<int32_t> rows;
  size_t unmatched_rules = 0;  // whose words are not in the sentence
};

PhrasePlaces find_phrases(const RuleList& rules, const Tokens& sentence, bool factored);

}  // namespace mtfeat
