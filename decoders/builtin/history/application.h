// A rule application as a model with target history sees it.
#pragma once

#include "builtin/grammar/grammar.h"

namespace mtfeat {

struct Application {
  const Grammar& grammar;
  const Rule& rule;
  Span span{};
  Slice<Symbol> target_side = grammar.target(rule);
  std::array<Span, kMaxArity> nonterminals{};  // their spans, in source order

  Slice<Symbol> source() const { return grammar.table.source(rule.side); }
  // The target side has no sentence markers.
  Slice<Symbol> target() const { return target_side; }
  // Returns a model's numbers for the table's words, to be indexed by a symbol that is not negative.
  const Word* words(size_t model) const { return grammar.estimated.words[model].data(); }
  // See `EstimatedTable::estimate`.
  float kept_estimate(size_t model) const { return grammar.estimated.estimate(rule, model).load(std::memory_order_relaxed); }
  void keep_estimate(size_t model, float value) const {
    grammar.estimated.estimate(rule, model).store(value, std::memory_order_relaxed);
  }

  // Whether a source symbol is neither a nonterminal nor a marker.
  bool is_word(Symbol symbol) const {
    return symbol >= 0 && uint32_t(symbol) != grammar.start_marker && uint32_t(symbol) != grammar.end_marker;
  }

  // Lists the indices in `source()` of the words that are aligned to a word of `target()`, rising and without repeats.
  void find_aligned(size_t target_index, std::vector<int>& indices) const {
    indices.clear();
    if (copies_word()) return indices.push_back(0);
    const size_t written_index = target_index + (target().data - grammar.table.target(rule).data);
    for (const AlignmentPoint& point : grammar.table.alignment(rule))
      if (point.target == written_index && point.source < source().size && is_word(source()[point.source]))
        indices.push_back(point.source);
    if (indices.size() < 2) return;
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  }

 private:
  // A pass-through rule has no written alignment.
  bool copies_word() const {
    return !rule.point_count && source().size == 1 && target().size == 1 && source()[0] == target()[0];
  }
};

}  // namespace mtfeat
