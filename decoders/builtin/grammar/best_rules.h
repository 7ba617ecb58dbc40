// Choosing the best of a source side's scored rules.
#pragma once

#include <cstring>

#include "builtin/grammar/scoring.h"

namespace mtfeat {

constexpr size_t kFewRules = 64;  // a power of two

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

// Returns an integer that compares about as the estimate does. Its last bits hold `position`, so no two are equal.
inline int32_t rough_key(float estimate, size_t position) {
  int32_t bits;
  std::memcpy(&bits, &estimate, sizeof bits);
  bits ^= (bits >> 31) & INT32_MAX;
  return (bits | int32_t(kFewRules - 1)) - int32_t(position);
}

// Copies the best `kept` of at most kFewRules rules, best first. A rule's place is about the number of greater keys.
// Counting those takes more steps than sorting, but no branch that could be guessed wrong.
inline void copy_best_of_few(Slice<ScoredRule> rules, size_t kept, ScoredRule* best) {
  using Four = int32_t __attribute__((vector_size(4 * sizeof(int32_t))));
  Four keys[kFewRules / 4];
  const size_t last_eight = (rules.size - 1) / 8 * 2;
  std::fill_n(keys + last_eight, 2, Four{});  // the rules may not fill these
  for (size_t at = 0; at < rules.size; ++at) keys[at / 4][at % 4] = rough_key(float(rules[at].estimate), at);
  Four places[kFewRules / 4];
  for (size_t four = 0; 4 * four < rules.size; four += 2) {
    Four first = {};
    Four second = {};
    for (size_t other = 0; other < rules.size; ++other) {
      const int32_t key = keys[other / 4][other % 4];
      first -= key > keys[four];  // true is -1 here
      second -= key > keys[four + 1];
    }
    places[four] = first;
    places[four + 1] = second;
  }
  const ScoredRule* sorted[kFewRules];
  for (size_t at = 0; at < rules.size; ++at) sorted[places[at / 4][at % 4]] = &rules[at];
  // Only rules that nearly tie can still be out of order.
  for (size_t next = 1; next < rules.size; ++next)
    for (size_t at = next; at && better(*sorted[at], *sorted[at - 1]); --at) std::swap(sorted[at], sorted[at - 1]);
  for (size_t place = 0; place < kept; ++place) best[place] = *sorted[place];
}

// Copies the best `kept` of `count` rules, best first. It may reorder the rules.
inline void copy_best(ScoredRule* rules, size_t count, size_t kept, ScoredRule* best) {
  if (count <= kFewRules) return copy_best_of_few({rules, count}, kept, best);
  std::nth_element(rules, rules + kept, rules + count, better);
  std::sort(rules, rules + kept, better);
  std::copy_n(rules, kept, best);
}

}  // namespace mtfeat
