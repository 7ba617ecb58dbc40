// The n best derivations, found lazily in a forest (Huang and Chiang 2005, algorithm 3).
// The forest's nodes are called hypotheses, and its hyperedges arcs.
#pragma once

#include <utility>

#include "builtin/forest.h"
#include "builtin/heap.h"
#include "builtin/key_table.h"
#include "common/arena.h"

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
  KBest(const Forest& forest, bool unique) : forest_(forest), unique_(unique), list_of_(forest.hypotheses.size()) {}

  // Returns null past the last derivation. The result is valid until the next call for the same hypothesis.
  const Derivation* find(uint32_t hypothesis, size_t rank) {
    const List* const list = list_of_[hypothesis];
    return list && rank < list->found.size() ? &list->found[rank] : find_more(hypothesis, rank);
  }

 private:
  static constexpr size_t kUsualLength = 4;  // of a list

  struct List {
    using Allocator = ArenaAllocator<Derivation>;

    explicit List(Allocator allocator) : found(allocator), queue(allocator) {}

    std::vector<Derivation, Allocator> found;
    Heap<Derivation, Allocator> queue;
    Derivation last;
    bool owes_successors = false;
  };

  const Derivation* find_more(uint32_t hypothesis, size_t rank) {
    List& list = list_of_[hypothesis] ? *list_of_[hypothesis] : start_list(hypothesis);
    while (list.found.size() <= rank) {
      if (list.owes_successors) push_successors(list);
      if (list.queue.empty()) return nullptr;
      list.last = list.queue.pop();
      list.owes_successors = true;
      // Dropping repeats at every hypothesis, not only at the goal, keeps their number from exploding.
      if (!unique_ || has_new_words(hypothesis, list.last)) list.found.push_back(list.last);
    }
    return &list.found[rank];
  }

  List& start_list(uint32_t hypothesis) {
    List& list = *new (arena_.allocate<List>(1)) List({&arena_});
    list_of_[hypothesis] = &list;
    list.found.reserve(kUsualLength);
    list.queue.reserve(2 * kUsualLength);
    for (uint32_t arc = forest_.hypotheses[hypothesis].first_arc; arc != kNone; arc = forest_.arcs[arc].next) {
      __builtin_prefetch(forest_.arcs[arc].rule);
      list.queue.push({forest_.arcs[arc].score, arc, {0, 0}});
    }
    return list;
  }

  bool has_new_words(uint32_t hypothesis, Derivation& derivation) {
    const uint64_t key = mix(mix(hash_words(derivation)) + hypothesis);
    return std::exchange(texts_[key], hypothesis) == kNone;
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
        list.queue.push(next);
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
  Arena arena_;                 // it holds the lists, which are many and short
  std::vector<List*> list_of_;  // by hypothesis; most have none
  KeyTable texts_;              // by hypothesis and words
};

}  // namespace mtfeat
