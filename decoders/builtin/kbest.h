// The n best derivations, found lazily in a forest (Huang and Chiang 2005, algorithm 3).
#pragma once

#include <unordered_set>

#include "builtin/forest.h"

namespace mtfeat {

struct Derivation {
  double score;
  uint32_t arc, ranks[kMaxArity];  // which derivation of each tail
  // A polynomial hash of the words, with the power that shifts another past it.
  uint64_t words_hash = 0, shift = 1;

  bool operator<(const Derivation& other) const { return score < other.score; }
};

class KBest {
 public:
  KBest(const Forest& forest, bool unique) : forest_(forest), unique_(unique) {}

  // Returns null past the last derivation. The result is valid until the next call for the same hypothesis.
  const Derivation* find(uint32_t hypothesis, size_t rank) {
    const auto [entry, added] = lists_.try_emplace(hypothesis);
    List& list = entry->second;
    if (added)
      for (uint32_t arc = forest_.hypotheses[hypothesis].first_arc; arc != kNone; arc = forest_.arcs[arc].next)
        push(list, {forest_.arcs[arc].score, arc, {0, 0}});
    while (list.found.size() <= rank) {
      if (list.owes_successors) push_successors(list);
      if (list.queue.empty()) return nullptr;
      std::pop_heap(list.queue.begin(), list.queue.end());
      list.last = list.queue.back();
      list.queue.pop_back();
      list.owes_successors = true;
      // Dropping repeats at every hypothesis, not only at the goal, keeps their number from exploding.
      if (!unique_ || list.texts.insert(hash_words(list.last)).second) list.found.push_back(list.last);
    }
    return &list.found[rank];
  }

 private:
  struct List {
    std::vector<Derivation> found, queue;
    std::unordered_set<uint64_t> texts;
    Derivation last;
    bool owes_successors = false;
  };

  static void push(List& list, const Derivation& derivation) {
    list.queue.push_back(derivation);
    std::push_heap(list.queue.begin(), list.queue.end());
  }

  // The first rank moves only while the second is 0, so that each pair of ranks is reached once.
  void push_successors(List& list) {
    list.owes_successors = false;
    const Derivation& last = list.last;
    const Arc& arc = forest_.arcs[last.arc];
    for (int nonterminal = last.ranks[1] ? 1 : 0; nonterminal < arc.tail_count(); ++nonterminal) {
      Derivation next{last.score, last.arc, {last.ranks[0], last.ranks[1]}};
      const double before = find(arc.tails[nonterminal], next.ranks[nonterminal])->score;
      if (const Derivation* after = find(arc.tails[nonterminal], ++next.ranks[nonterminal])) {
        next.score += after->score - before;
        push(list, next);
      }
    }
  }

  uint64_t hash_words(Derivation& derivation) {
    const Arc& arc = forest_.arcs[derivation.arc];
    arc.for_each_symbol([&](Symbol symbol) {
      const Derivation* tail = nullptr;
      if (symbol < 0) tail = find(arc.tails[nonterminal_number(symbol)], derivation.ranks[nonterminal_number(symbol)]);
      const uint64_t shift = tail ? tail->shift : 0x9E3779B97F4A7C15ULL;
      derivation.words_hash *= shift;
      derivation.words_hash += tail ? tail->words_hash : hash_text(arc.grammar->table.words[symbol]);
      derivation.shift *= shift;
    });
    return derivation.words_hash;
  }

  const Forest& forest_;
  const bool unique_;
  std::unordered_map<uint32_t, List> lists_;
};

}  // namespace mtfeat
