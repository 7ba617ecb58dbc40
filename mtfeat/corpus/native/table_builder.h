// Extracted rules as the table of a store. Added in the order of their text, they give the table that reading it would.
#pragma once

#include "bitext.h"
#include "common/table.h"

namespace corpus {

// In a side, the numbers below kFirstWord stand for the first nonterminal and the second.
//
// The caller adds each side's text to `table.side_texts`, and each rule's values and alignment to `table.scores` and
// `table.alignment_points`, in the same order as the sides and the rules. Other threads may do that, since `add_side` and
// `add_rule` touch none of the three.
class TableBuilder {
 public:
  // Every rule has a value for each of the features.
  TableBuilder(const Bitext& bitext, const std::vector<std::string>& features);

  // Makes room for so many more rules, whose target sides and alignments have at most so many items in all.
  void reserve(size_t rules, size_t items);
  // These give a side's words their numbers in the table now, ahead of the rules that are added before it.
  void number_source_words(Slice<Word> side);
  void number_target_words(Slice<Word> side);
  // Starts a source side, whose rules come next.
  void add_side(Slice<Word> side);
  // `tail` is the text of the fields after the alignment.
  void add_rule(Slice<Word> target, size_t point_count, View tail = {});

  mtfeat::Table table;

 private:
  mtfeat::Symbol symbol_of(Word word, const FinishedText& text, std::vector<mtfeat::Symbol>& known);

  const Bitext& bitext_;
  const size_t feature_count_;
  mtfeat::Rule rule_{};
  // By word of the corpus: its number in the table, or -1 until it has one.
  std::vector<mtfeat::Symbol> source_symbols_;
  std::vector<mtfeat::Symbol> target_symbols_;
};

}  // namespace corpus
