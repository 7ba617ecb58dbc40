// The models' values for whole derivations, which are built from the bottom up as in the search.
#pragma once

#include <utility>

#include "builtin/history/scorers.h"

namespace mtfeat {

class DerivationScorer {
 public:
  struct Yield {
    uint32_t state;
    Span span;
  };
  using Tails = std::array<Yield, kMaxArity>;

  explicit DerivationScorer(Scorers& scorers)
      : scorers_(scorers), states_(scorers.new_states()), sums_{std::vector<Values>(scorers.size())} {}

  Yield apply(const Grammar& grammar, const Rule& rule, Span span, const Tails& tails) {
    Application application{grammar, rule, span};
    const uint32_t state = states_.add();
    TailStates tail_states{};
    for (uint32_t at = 0; at < rule.arity; ++at) {
      application.nonterminals[at] = tails[at].span;
      tail_states[at] = states_[tails[at].state];
    }
    scorers_.add_rule_values(application, sums_);
    scorers_.step(application, tail_states, states_[state], sums_);
    return {state, span};
  }

  Yield join(Yield left, Yield right) {
    const uint32_t state = states_.add();
    scorers_.join(states_[left.state], states_[right.state], states_[state], sums_);
    return {state, {left.span.first, right.span.second}};
  }

  Yield start() { return {states_.add(scorers_.start()), {0, 0}}; }
  void finish(Yield sentence) { scorers_.finish(states_[sentence.state], sums_); }

  // Ends a derivation, and returns each model's values.
  std::vector<Values> take_values() {
    states_.clear();
    return std::exchange(sums_.by_model, std::vector<Values>(scorers_.size()));
  }

 private:
  Scorers& scorers_;
  States states_;
  ValueSums sums_;
};

}  // namespace mtfeat
