// Joining the alignments of the two directions.
#pragma once

#include "bitext.h"

namespace corpus {

// Writes an alignment line for each pair from `begin` to `end`, by Koehn, Och and Marcu's grow-diag-final-and.
// Both arguments are source-target.
std::string symmetrise(const Alignment& forward, const Alignment& reverse, size_t begin, size_t end);

}  // namespace corpus
