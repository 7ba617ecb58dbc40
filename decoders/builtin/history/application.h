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

  // Lists the indices in `source()` of the words that are aligned to a word of `target()`, in rising order.
  void find_aligned(size_t target_index, std::vector<int>& indices) const {
    indices.clear();
    if (copies_word()) return indices.push_back(0);
    const size_t written_index = target_index + (target().data - grammar.table.target(rule).data);
    for (const AlignmentPoint& point : grammar.table.alignment(rule))
      if (point.target == written_index && point.source < source().size && is_word(source()[point.source]))
        indices.push_back(point.source);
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
  const std::vector<int>& of(const Application& application, const FirstWords& first_words) {
    positions_.clear();
    application.for_each_position([&](int position) { positions_.push_back(position); });
    const Slice<Symbol> target = application.target();
    affiliations_.assign(target.size, -1);
    int next = -1;
    for (size_t index = target.size; index--;) {
      if (target[index] >= 0) {
        application.find_aligned(index, aligned_);
        if (!aligned_.empty()) next = positions_[aligned_[(aligned_.size() - 1) / 2]];
      } else if (const int first = first_words[nonterminal_number(target[index])]; first >= 0) {
        next = first;
      }
      affiliations_[index] = next;
    }
    for (size_t index = 0; index < target.size; ++index)
      if (affiliations_[index] < 0) affiliations_[index] = index ? affiliations_[index - 1] : middle_word(application);
    return affiliations_;
  }

 private:
  int middle_word(const Application& application) {
    positions_.erase(std::remove(positions_.begin(), positions_.end(), -1), positions_.end());
    return positions_.empty() ? application.span.first : positions_[(positions_.size() - 1) / 2];
  }

  std::vector<int> positions_, aligned_, affiliations_;
};

}  // namespace mtfeat
