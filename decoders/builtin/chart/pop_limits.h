// How many candidates cube pruning pops in each node of a chart.
#pragma once

#include "builtin/chart/chart.h"

namespace mtfeat {

// Returns a limit for each node up to the goal. It is 0 for a node that no parse of the whole sentence has.
std::vector<size_t> pop_limits(const Chart& chart, const SearchSettings& settings);

}  // namespace mtfeat
