// For each rule application, the sum of scores that depend on where its source words stand in the sentence.
// Batch.place_sums in annotation/batch.py is the public form; `places` is its word for rule applications.
#pragma once

#include "matrix.h"

namespace features {

struct Applications {
  Slice<int64_t> rule_starts;   // in all the rules' source symbols
  Slice<int64_t> rules;         // of each application
  Slice<int64_t> matches;       // of each application
  Slice<int64_t> match_starts;  // in `positions`
  Slice<int64_t> positions;     // of each symbol in the sentence, or below 0 for a nonterminal
};

// Term i adds table[position][columns[i]] to each application of one rule. symbols[i] is an index into all the rules'
// source symbols, so it names both the rule and its word, and `position` is where the application puts that word.
std::vector<double> place_sums(Rows<const double> table, Slice<int64_t> symbols, Slice<int64_t> columns,
                               const Applications& applications);

}  // namespace features
