// Choosing the best of a source side's scored rules.
#pragma once

#include <cmath>

#include "builtin/grammar/scoring.h"

namespace mtfeat {

constexpr size_t kFewRules = 64;

inline constexpr auto better = [](const ScoredRule& a, const ScoredRule& b) {
  return a.estimate != b.estimate ? a.estimate > b.estimate : a.index < b.index;
};

// Leaves the best `limit` rules, in the order that they had.
template <class Better>
void keep_best(std::vector<ScoredRule>& rules, size_t limit, Better is_better) {
  if (rules.size() <= limit) return;
  std::vector<ScoredRule> ranked = rules;
  std::nth_element(ranked.begin(), ranked.begin() + limit, ranked.end(), is_better);
  auto is_pruned = [&](const ScoredRule& rule) { return !is_better(rule, ranked[limit]); };
  rules.erase(std::remove_if(rules.begin(), rules.end(), is_pruned), rules.end());
}

// Copies the best `kept` of at most kFewRules rules, best first, or returns false if two of them tie. A rule's place is
// the number of better ones. Counting those takes more steps than sorting, but no branch that could be guessed wrong.
inline bool copy_best_of_few(Slice<ScoredRule> rules, size_t kept, ScoredRule* best) {
  using Pair = double __attribute__((vector_size(2 * sizeof(double))));
  Pair estimates[kFewRules / 2];
  const size_t pairs = (rules.size + 1) / 2;
  estimates[pairs - 1][1] = -HUGE_VAL;
  for (size_t at = 0; at < rules.size; ++at) estimates[at / 2][at % 2] = rules[at].estimate;
  uint8_t at_place[kFewRules];
  size_t summed_places = 0;
  for (size_t at = 0; at < rules.size; ++at) {
    const Pair own = {rules[at].estimate, rules[at].estimate};
    decltype(own > own) counts = {0, 0};
    for (size_t pair = 0; pair < pairs; ++pair) counts -= estimates[pair] > own;  // true is -1 here
    const size_t place = counts[0] + counts[1];
    at_place[place] = uint8_t(at);
    summed_places += place;
  }
  // Rules that tie share the better place, which lowers the sum.
  if (summed_places != rules.size * (rules.size - 1) / 2) return false;
  for (size_t place = 0; place < kept; ++place) best[place] = rules[at_place[place]];
  return true;
}

// Copies the best `kept` of `count` rules, best first. It may reorder the rules.
inline void copy_best(ScoredRule* rules, size_t count, size_t kept, ScoredRule* best) {
  if (count <= kFewRules && copy_best_of_few({rules, count}, kept, best)) return;
  std::nth_element(rules, rules + kept, rules + count, better);
  std::sort(rules, rules + kept, better);
  std::copy_n(rules, kept, best);
}

}  // namespace mtfeat
