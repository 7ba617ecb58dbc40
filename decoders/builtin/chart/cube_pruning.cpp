// Cube pruning (Chiang 2007). Each edge of a node spans a cube: its rules by the hypotheses of its two tails.
//
// Most rules never come near the top of the queue. So a rule first waits there under an optimistic estimate, and
// is scored by the models with target history only when that estimate comes up. With a span-specific model, or with three
// or more, scoring costs so much more than queueing that the other corners of a cube wait too. An estimate leaves out the
// span-specific models, so those score a corner first, and the others only if it is then still on top.
#include <cmath>

#include "builtin/chart/candidate_queue.h"
#include "builtin/chart/pop_limits.h"
#include "builtin/forest.h"
#include "builtin/key_table.h"

namespace mtfeat {
namespace {

// How much a nonterminal's words may gain, in log10 probability, once they have their context. On held-out news, more
// than this cost time and found no better translations.
constexpr double kGainPerNonterminal = 0.5;
constexpr size_t kMostReserved = 1 << 18;  // arcs

class CubePruner {
  struct Corner {
    const ScoredRule* rule;
    uint32_t edge;               // among the node's
    uint32_t places[kMaxArity];  // in the tails' sorted hypotheses
    uint32_t state = kNone;      // until some model has seen it
    bool is_scored = false;      // by all the models
    double score = 0;            // until then, an estimate without the span-specific models
  };
  struct Kept {
    Hypothesis hypothesis;
    uint32_t first_candidate;
    uint32_t best_candidate;
  };
  // A node's hypotheses in the forest, best first.
  struct Filled {
    uint32_t first = 0;
    uint32_t size = 0;
    double best_score = 0;
  };

 public:
  CubePruner(RuleScorer& scorer, const Chart& chart)
      : settings_(scorer.request.settings),
        chart_(chart),
        models_(scorer.models),
        only_best_(scorer.request.k == 1),
        corners_wait_(models_.stateful().size() > 2 || models_.has_span_specific()),
        states_(models_.new_states()),
        filled_(chart.nodes().size()),
        candidate_states_(models_.new_states()) {
    for (const Scorers::Model& model : models_.span_free())
      nonterminal_gain_ += std::abs(model.weights[0]) * kGainPerNonterminal;
    const size_t expected_pops = std::min(chart.nodes().size() * settings_.pop_limit, kMostReserved);
    forest_.arcs.reserve(expected_pops);
    forest_.hypotheses.reserve(expected_pops);
    states_.reserve(expected_pops);
  }

  Forest run() {
    const std::vector<size_t> limits = pop_limits(chart_, settings_);
    for (uint32_t node = 0; node <= chart_.goal(); ++node)
      if (limits[node]) fill(node, limits[node]);
    return std::move(forest_);
  }

 private:
  [[gnu::flatten]] void fill(uint32_t index, size_t pop_limit) {
    node_ = &chart_.nodes()[index];
    edges_ = chart_.edges(*node_);
    is_goal_ = index == chart_.goal();
    has_start_ = is_goal_ || chart_.starts_sentence(*node_);
    candidates_.clear();
    candidate_states_.clear();
    span_specific_scores_.clear();
    queue_.clear();
    kept_.clear();
    by_state_.clear();
    for (uint32_t edge = 0; edge < edges_.size; ++edge) propose(edge, edges_[edge].best_rule, edges_[edge].best_estimate);
    for (size_t pops = 0; pops < pop_limit && !queue_.empty();) {
      const uint32_t top = queue_.pop();
      const Corner corner = candidates_[top];
      if (!corner.is_scored) {
        score(top);
        if (corner.state == kNone && !corner.places[0] && !corner.places[1]) propose_next_rule(corner);
        continue;
      }
      keep(top);
      if (++pops < pop_limit) propose_next_tails(corner);
    }
    store(index);
  }

  void store(uint32_t index) {
    std::sort(kept_.begin(), kept_.end(), [](const Kept& a, const Kept& b) {
      return a.hypothesis.score != b.hypothesis.score ? a.hypothesis.score > b.hypothesis.score
                                                      : a.first_candidate < b.first_candidate;
    });
    filled_[index] = {uint32_t(forest_.hypotheses.size()), uint32_t(kept_.size()), kept_[0].hypothesis.score};
    for (const Kept& kept : kept_) {
      const uint32_t first_arc = only_best_ ? add_arc(candidates_[kept.best_candidate], kNone) : kept.hypothesis.first_arc;
      forest_.hypotheses.emplace_back() = {kept.hypothesis.score, first_arc};
      states_.add(candidate_states_[candidates_[kept.first_candidate].state]);
    }
  }

  // This writes in place. With push_back the corner goes through the stack, and the processor waits for the copy.
  uint32_t add(Corner corner) {
    candidates_.emplace_back() = corner;
    return uint32_t(candidates_.size() - 1);
  }

  uint32_t tail(const Corner& corner, uint32_t nonterminal) const {
    return filled_[edges_[corner.edge].tails[nonterminal]].first + corner.places[nonterminal];
  }

  // Queues one of an edge's rules, with the best hypothesis of each tail, under an estimate.
  void propose(uint32_t edge, const ScoredRule* rule, double rule_estimate) {
    __builtin_prefetch(rule);
    const uint32_t* const tails = edges_[edge].tails;
    const uint32_t arity = (tails[0] != kNone) + (tails[1] != kNone);
    double estimate = rule_estimate + nonterminal_gain_ * arity;
    for (uint32_t nonterminal = 0; nonterminal < arity; ++nonterminal) estimate += filled_[tails[nonterminal]].best_score;
    // The estimate leaves out <s> and </s>, so it is no guide where they are scored.
    if (has_start_) estimate = HUGE_VAL;
    queue_.push(estimate, add({rule, edge, {0, 0}, kNone, false, estimate}));
  }

  void propose_next_rule(const Corner& corner) {
    const ScoredRule* const next = corner.rule + 1;
    if (next == edges_[corner.edge].group->rules.end()) return;
    __builtin_prefetch(next->target_symbols);  // they lie in a large table
    __builtin_prefetch(next + 2);
    propose(corner.edge, next, next->estimate);
  }

  // Queues a corner's neighbours. The first tail moves only while the second is at its best, so that each is reached once.
  void propose_next_tails(const Corner& corner) {
    const Edge& edge = edges_[corner.edge];
    for (int moved = corner.places[1] ? 1 : 0; moved < kMaxArity && edge.tails[moved] != kNone; ++moved) {
      Corner next{corner.rule, corner.edge, {corner.places[0], corner.places[1]}};
      if (++next.places[moved] == filled_[edge.tails[moved]].size) continue;
      if (corners_wait_) {
        const double loss = forest_.hypotheses[tail(corner, moved)].score - forest_.hypotheses[tail(next, moved)].score;
        const double estimate = corner.score - loss + nonterminal_gain_;
        next.score = estimate - span_specific_score(corner);
        queue_.push(estimate, add(next));
      } else {
        score(add(next));
      }
    }
  }

  double span_specific_score(const Corner& corner) const {
    return models_.has_span_specific() ? span_specific_scores_[corner.state] : 0;
  }

  // Has the models score a corner, and queues it again.
  void score(uint32_t index) {
    Corner& corner = candidates_[index];
    const Edge& edge = edges_[corner.edge];
    const ScoredRule& rule = *corner.rule;
    Application application{*edge.group->grammar, *rule.rule, node_->span, rule.target()};
    TailStates tail_states{};
    WeightedSum sum{rule.score};
    for (uint32_t nonterminal = 0; nonterminal < kMaxArity && edge.tails[nonterminal] != kNone; ++nonterminal) {
      const uint32_t hypothesis = tail(corner, nonterminal);
      application.nonterminals[nonterminal] = chart_.nodes()[edge.tails[nonterminal]].span;
      states_.prefetch(hypothesis);
      tail_states[nonterminal] = states_[hypothesis];
      sum.score += forest_.hypotheses[hypothesis].score;
    }
    const bool adds_start = has_start_ && (edge.tails[0] == kNone || !chart_.starts_sentence(chart_.nodes()[edge.tails[0]]));
    auto step = [&](const std::vector<Scorers::Model>& models, WeightedSum& own_sum) {
      models_.step(models, application, tail_states, candidate_states_[corner.state], own_sum, adds_start, is_goal_);
    };
    if (corner.state == kNone) {
      corner.state = candidate_states_.add();
      if (models_.has_span_specific()) {
        WeightedSum span_specific;
        step(models_.span_specific(), span_specific);
        span_specific_scores_.push_back(span_specific.score);
        const double estimate = corner.score + span_specific.score;
        if (queue_.has_better_than(estimate)) return queue_.push(estimate, index);
      }
    }
    sum.score += span_specific_score(corner);
    step(models_.span_free(), sum);
    corner.score = sum.score;
    corner.is_scored = true;
    queue_.push(sum.score, index);
  }

  void keep(uint32_t candidate) {
    const Corner& corner = candidates_[candidate];
    uint32_t& slot = by_state_[is_goal_ ? 0 : models_.signature(candidate_states_[corner.state])];
    if (slot == kNone) {
      slot = uint32_t(kept_.size());
      kept_.emplace_back() = {{corner.score, kNone}, candidate, candidate};
    }
    Kept& kept = kept_[slot];
    const uint32_t choices[] = {candidate, kept.best_candidate};  // a branch here would often be guessed wrong
    kept.best_candidate = choices[corner.score < kept.hypothesis.score];
    kept.hypothesis.score = std::max(kept.hypothesis.score, corner.score);
    if (!only_best_) kept.hypothesis.first_arc = add_arc(corner, kept.hypothesis.first_arc);
  }

  uint32_t add_arc(const Corner& corner, uint32_t next_arc) {
    const Edge& edge = edges_[corner.edge];
    Arc& arc = forest_.arcs.emplace_back();
    arc = {corner.score, edge.group->grammar, corner.rule->rule, corner.rule->index, edge.group->match, {kNone, kNone}, next_arc,
           uint16_t(node_->span.first), uint16_t(node_->span.second)};
    for (uint32_t nonterminal = 0; nonterminal < kMaxArity && edge.tails[nonterminal] != kNone; ++nonterminal)
      arc.tails[nonterminal] = tail(corner, nonterminal);
    return uint32_t(forest_.arcs.size() - 1);
  }

  const SearchSettings& settings_;
  const Chart& chart_;
  Scorers& models_;
  const bool only_best_;
  const bool corners_wait_;
  double nonterminal_gain_ = 0;
  Forest forest_;
  States states_;               // of the forest's hypotheses
  std::vector<Filled> filled_;  // by node

  // The node being filled.
  const Node* node_ = nullptr;
  Slice<Edge> edges_;
  bool is_goal_ = false;
  // Where a node is known to open the sentence, <s> is scored at once: its hypotheses then rank by their true scores,
  // and differ only in their last words.
  bool has_start_ = false;
  std::vector<Corner> candidates_;
  States candidate_states_;
  std::vector<double> span_specific_scores_;  // by state, if there is such a model
  CandidateQueue queue_;
  std::vector<Kept> kept_;
  KeyTable by_state_;
};

}  // namespace

Forest search_chart(RuleScorer& scorer) {
  const Chart chart(scorer);
  if (chart.goal() == kNone) return {};
  return CubePruner(scorer, chart).run();
}

}  // namespace mtfeat
