// The sums over rule applications that Batch.place_sums describes.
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

// A term is one of all the rules' source symbols, and a column of the table.
std::vector<double> place_sums(Rows<const double> table, Slice<int64_t> symbols, Slice<int64_t> columns,
                               const Applications& applications);

}  // namespace features
