// What the search leaves behind: hypotheses, and the arcs by which each can be built.
#pragma once

#include "builtin/chart/chart.h"

namespace mtfeat {

struct Arc {
  double score;     // of the best derivation that ends in this arc
  double lm_score;  // what the arc adds to the language model's log probability
  const Grammar* grammar;
  const Rule* rule;
  uint32_t index, match;     // of the rule, in the grammar's list and among its places
  uint32_t tails[kMaxGaps];  // hypotheses
  uint32_t next;             // the same hypothesis's next arc, or kNone
};

// The derivations of a node that share a language-model state.
struct Hypothesis {
  double score;
  uint32_t node, first_arc;
};

struct Forest {
  std::vector<Arc> arcs;
  std::vector<Hypothesis> hypotheses;  // the last is the goal
};

// The chart must have a goal.
Forest prune_cubes(const Request& request, const Chart& chart, NgramCache& ngrams);

}  // namespace mtfeat
