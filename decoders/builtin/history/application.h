// A rule application as a model with target history sees it.
#pragma once

#include "builtin/grammar/grammar.h"

namespace mtfeat {

struct Application {
  const Grammar& grammar;
  const Rule& rule;
  Span span{};
  std::array<Span, kMaxArity> nonterminals{};  // their spans, in source order

  Slice<Symbol> source() const { return grammar.table.source(rule.side); }
  // The target side has no sentence markers.
  Slice<Symbol> target() const { return grammar.target(rule); }
  // Returns a model's numbers for the table's words, to be indexed by a symbol that is not negative.
  const Word* words(size_t model) const { return grammar.estimated.words[model].data(); }

  // Calls visit(position) for each source symbol: its place in the sentence, or -1 for a nonterminal or a marker.
  template <class Visit>
  void for_each_position(Visit visit) const {
    int position = span.first;
    int nonterminal = 0;
    for (Symbol symbol : source()) {
      if (symbol < 0) position = nonterminals[nonterminal++].second;
      visit(is_word(symbol) ? position++ : -1);
    }
  }

  // Calls visit(index in `source()`) for each alignment point that joins a source word to a word of `target()`.
  template <class Visit>
  void for_each_aligned(size_t target_index, Visit visit) const {
    if (copies_word()) return visit(0);
    const size_t written_index = target_index + (target().data - grammar.table.target(rule).data);
    for (const AlignmentPoint& point : grammar.table.alignment(rule))
      if (point.target == written_index && point.source < source().size && is_word(source()[point.source]))
        visit(point.source);
  }

  // Lists those indices in rising order, without repeats.
  void find_aligned(size_t target_index, std::vector<int>& indices) const {
    indices.clear();
    for_each_aligned(target_index, [&](int index) { indices.push_back(index); });
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  }

 private:
  // A pass-through rule has no written alignment.
  bool copies_word() const {
    return !rule.point_count && source().size == 1 && target().size == 1 && source()[0] == target()[0];
  }

  bool is_word(Symbol symbol) const {
    return symbol >= 0 && uint32_t(symbol) != grammar.start_marker && uint32_t(symbol) != grammar.end_marker;
  }
};

// Finds the source word that each target word of a rule belongs to (Devlin et al. 2014).
//
// That is its aligned word, or of several the middle one, rounding down. An unaligned word takes that of the next
// word of the rule or of its nonterminals, or else of the previous. Without any, it takes the middle of the rule's
// source words.
class Affiliations {
 public:
  // The affiliation of each nonterminal's first word, in source order, or -1 if it has none.
  using FirstWords = std::array<int, kMaxArity>;

  // Returns a position in the sentence for each symbol of `target()`. It is valid until the next call.
  const int* of(const Application& application, const FirstWords& first_words) {
    const Slice<Symbol> target = application.target();
    if (positions_.size() < application.source().size) positions_.resize(application.source().size);
    if (affiliations_.size() < target.size) affiliations_.resize(target.size);
    int* position = positions_.data();
    application.for_each_position([&](int each) { *position++ = each; });

    int next = -1;
    for (size_t index = target.size; index--;) {
      const Symbol symbol = target[index];
      const int own = symbol < 0 ? first_words[nonterminal_number(symbol)] : middle_aligned(application, index);
      if (own >= 0) next = own;
      affiliations_[index] = next;
    }
    for (size_t index = 0; index < target.size; ++index)
      if (affiliations_[index] < 0) affiliations_[index] = index ? affiliations_[index - 1] : middle_word(application);
    return affiliations_.data();
  }

 private:
  int middle_aligned(const Application& application, size_t target_index) {
    int count = 0;
    int last = 0;
    application.for_each_aligned(target_index, [&](int index) {
      ++count;
      last = index;
    });
    if (count < 2) return count ? positions_[last] : -1;  // as for most words, which need no sorting
    application.find_aligned(target_index, aligned_);
    return positions_[aligned_[(aligned_.size() - 1) / 2]];
  }

  int middle_word(const Application& application) {
    const auto first = positions_.begin();
    const size_t count = std::remove(first, first + application.source().size, -1) - first;
    return count ? positions_[(count - 1) / 2] : application.span.first;
  }

  std::vector<int> positions_, aligned_, affiliations_;  // these only grow
};

}  // namespace mtfeat
