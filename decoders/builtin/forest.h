// What a search leaves behind: hypotheses, and the arcs by which each can be built.
#pragma once

#include "builtin/rule_scorer.h"

namespace mtfeat {

// A rule over a span. Its tails fill its nonterminals; a phrase's one tail, if it has one, comes before its words.
struct Arc {
  double score;  // of the best derivation that ends in this arc
  const Grammar* grammar;
  const Rule* rule;
  uint32_t index, match;     // of the rule, in the grammar's list and among its applications
  uint32_t tails[kMaxArity];  // hypotheses, or kNone
  uint32_t next;             // the same hypothesis's next arc, or kNone
  uint16_t start, end;

  Span span() const { return {start, end}; }
  int tail_count() const { return (tails[0] != kNone) + (tails[1] != kNone); }
  bool follows_tail() const { return !rule->arity && tails[0] != kNone; }

  // Visits the words, and the tails as nonterminals, in the order of the translation.
  template <class Visit>
  void for_each_symbol(Visit visit) const {
    if (follows_tail()) visit(nonterminal_symbol(0));
    for (Symbol symbol : grammar->target(*rule)) visit(symbol);
  }
};

// The derivations that no continuation can tell apart.
struct Hypothesis {
  double score;
  uint32_t first_arc;
};

struct Forest {
  std::vector<Arc> arcs;
  std::vector<Hypothesis> hypotheses;  // the last is the goal; there are none without a parse
};

// Whether the models score </s> when this phrase is the last. Moses's skip an empty phrase, </s> included.
inline bool scores_end_after(Slice<Symbol> target) { return target.size > 0; }

Forest search_chart(RuleScorer& scorer);
Forest search_phrases(RuleScorer& scorer);

}  // namespace mtfeat
