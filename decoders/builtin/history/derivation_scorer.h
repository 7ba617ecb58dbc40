// The models' values for whole derivations, which are built from the bottom up as in the search.
//
// The derivations of a list are much alike. So the models score each way of making a piece (a partial translation) only
// once. The terms that this adds to their values go into a record, from which later derivations take them. Pieces count
// as the same if they have the same signature, which is a hash of the models' states.
#pragma once

#include "builtin/history/scorers.h"
#include "builtin/key_table.h"

namespace mtfeat {

class DerivationScorer {
 public:
  struct Yield {
    Span span;
    uint32_t piece;
  };
  using Tails = std::array<Yield, kMaxArity>;

  explicit DerivationScorer(Scorers& scorers) : scorers_(scorers), states_(scorers.new_states()), sums_(scorers.size()) {
    states_.add(scorers.start());
    pieces_.push_back({scorers.signature(scorers.start()), 0, 0});
  }

  Yield apply(const Grammar& grammar, const Rule& rule, Span span, const Tails& tails) {
    uint64_t key = hash(mix(reinterpret_cast<uintptr_t>(&rule)), span);
    for (uint32_t at = 0; at < rule.arity; ++at) key = hash(key, tails[at]);
    auto score = [&](State* state) {
      Application application{grammar, rule, span};
      TailStates tail_states{};
      for (uint32_t at = 0; at < rule.arity; ++at) {
        application.nonterminals[at] = tails[at].span;
        tail_states[at] = states_[tails[at].piece];
      }
      scorers_.add_rule_values(application, record_);
      scorers_.step(application, tail_states, state, record_);
    };
    return {span, add_piece(key, score)};
  }

  Yield join(Yield left, Yield right) {
    auto score = [&](State* state) { scorers_.join(states_[left.piece], states_[right.piece], state, record_); };
    return {{left.span.first, right.span.second}, add_piece(hash(hash(0, left), right), score)};
  }

  Yield start() const { return {{0, 0}, 0}; }

  void finish(Yield sentence) {
    const size_t first_term = record_.terms.size();
    scorers_.finish(states_[sentence.piece], record_);
    add_terms(first_term, record_.terms.size());
    record_.terms.resize(first_term);
  }

  // Each model's values, summed since they were last cleared.
  const std::vector<Values>& values() const { return sums_; }
  void clear_values() { std::fill(sums_.begin(), sums_.end(), Values{}); }

 private:
  struct Piece {
    uint64_t signature;
    size_t first_term;  // in the record
    size_t end_term;
  };

  static uint64_t hash(uint64_t key, Span span) { return mix(key + (uint64_t(span.first) << 32) + span.second); }
  uint64_t hash(uint64_t key, Yield yield) const { return hash(mix(key + pieces_[yield.piece].signature), yield.span); }

  // Adds the values of the piece that is made as `key` says, and returns its number. A new one is made by score(state).
  template <class Score>
  uint32_t add_piece(uint64_t key, Score score) {
    uint32_t& number = numbers_[key];
    if (number == kNone) {
      number = states_.add();
      const size_t first_term = record_.terms.size();
      score(states_[number]);
      pieces_.push_back({scorers_.signature(states_[number]), first_term, record_.terms.size()});
    }
    add_terms(pieces_[number].first_term, pieces_[number].end_term);
    return number;
  }

  void add_terms(size_t first, size_t last) {
    for (size_t at = first; at < last; ++at) {
      const ValueList::Term& term = record_.terms[at];
      sums_[term.model][term.position] += term.value;
    }
  }

  Scorers& scorers_;
  KeyTable numbers_;  // of the pieces, by how they are made
  std::vector<Piece> pieces_;
  States states_;  // by piece
  ValueList record_;
  std::vector<Values> sums_;  // by model
};

}  // namespace mtfeat
