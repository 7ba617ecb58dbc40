// The values that models with target history give derivations which some decoder has found without them.
#pragma once

#include <utility>

#include "builtin/history/derivation_scorer.h"

namespace mtfeat {

struct ListedApplication {
  const Grammar* grammar;  // null for glue, which only puts its nonterminals side by side
  uint32_t rule;           // in the grammar's list
  Span span;
  std::vector<Span> nonterminals;
};

class Rescorer {
  using Yield = DerivationScorer::Yield;

 public:
  Rescorer(Scorers& scorers, const std::vector<ListedApplication>& applications)
      : scorer_(scorers), applications_(applications) {
    for (const ListedApplication& each : applications)
      if (each.grammar && (each.rule >= each.grammar->rules.size() || each.grammar->rules[each.rule].arity != each.nonterminals.size()))
        throw std::invalid_argument("a derivation does not fit the rules");
  }

  // `uses` numbers the derivation's applications, parents first. Those without a parent are in the target's order.
  const std::vector<Values>& score(Slice<int64_t> uses) {
    scorer_.clear_values();
    unused_.clear();
    for (int64_t number : uses) unused_.push_back(&applications_.at(number));
    Yield sentence = scorer_.start();
    for (size_t at = 0; at < unused_.size(); ++at)
      if (unused_[at]) sentence = scorer_.join(sentence, build(at));
    scorer_.finish(sentence);
    return scorer_.values();
  }

 private:
  Yield build(size_t at) {
    const ListedApplication& application = *std::exchange(unused_[at], nullptr);
    const std::vector<Span>& spans = application.nonterminals;
    if (!application.grammar) {
      Yield part = build_child(at, spans.at(0));
      for (size_t next = 1; next < spans.size(); ++next) part = scorer_.join(part, build_child(at, spans[next]));
      return part;
    }
    DerivationScorer::Tails tails{};
    for (size_t next = 0; next < spans.size(); ++next) tails[next] = build_child(at, spans[next]);
    return scorer_.apply(*application.grammar, application.grammar->rules[application.rule], application.span, tails);
  }

  Yield build_child(size_t parent, Span span) {
    for (size_t at = parent + 1; at < unused_.size(); ++at)
      if (unused_[at] && unused_[at]->span == span) return build(at);
    throw std::invalid_argument("a derivation leaves a nonterminal open");
  }

  DerivationScorer scorer_;
  const std::vector<ListedApplication>& applications_;
  std::vector<const ListedApplication*> unused_;
};

}  // namespace mtfeat
