// Sorting n-grams, or any rows of 32-bit numbers (cells) that lie end to end in one array.
#pragma once

#include "spool.h"

namespace mtfeat {

// Returns the numbers of the rows, each `width` cells long, in the order of their first `columns` cells.
// Those cells are all below `cell_limit`. Rows that tie keep their order.
std::vector<uint64_t> row_order(const Cells& cells, size_t width, size_t columns, size_t cell_limit);

}  // namespace mtfeat
