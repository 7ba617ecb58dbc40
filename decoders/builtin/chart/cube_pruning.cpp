// Cube pruning (Chiang 2007). Each edge of a node spans a cube: its rules by the hypotheses of its two tails.
//
// Most rules never come near the top of the queue. So a rule first waits there under an optimistic estimate, and
// is scored by the models with target history only when that estimate comes up.
#include <cmath>

#include "builtin/chart/chart.h"
#include "builtin/forest.h"
#include "builtin/key_table.h"

namespace mtfeat {
namespace {

// How much a nonterminal's words may gain, in log10 probability, once they have their context. On held-out news, more
// than this cost time and found no better translations.
constexpr double kGainPerNonterminal = 0.5;

class CubePruner {
  struct Corner {
    uint32_t edge, rule, tails[kMaxArity];  // positions in the node's edges and in the sorted lists
    uint32_t state = 0;                    // once it is scored
  };
  struct Queued {
    double score;
    uint32_t candidate;
    bool scored;
    bool operator<(const Queued& other) const { return score < other.score; }
  };
  struct Kept {
    Hypothesis hypothesis;
    uint32_t candidate;
  };
  struct Range {
    uint32_t first = 0, size = 0;
  };

 public:
  CubePruner(RuleScorer& scorer, const Chart& chart)
      : settings_(scorer.request.settings),
        chart_(chart),
        models_(scorer.models),
        states_(models_.new_states()),
        ranges_(chart.nodes().size()),
        candidate_states_(models_.new_states()) {
    // A span-specific model needs no allowance: leaving out its estimate is optimistic already.
    for (const Scorers::Model& model : models_.stateful())
      if (!model.is_span_specific) nonterminal_gain_ += std::abs(model.weights[0]) * kGainPerNonterminal;
  }

  Forest run() {
    const std::vector<bool> useful = reachable();
    for (uint32_t node = 0; node <= chart_.goal(); ++node)
      if (useful[node]) fill(node);
    return std::move(forest_);
  }

 private:
  std::vector<bool> reachable() const {
    std::vector<bool> useful(chart_.goal() + 1);
    useful.back() = true;
    for (size_t node = useful.size(); node--;)
      if (useful[node])
        for (const Edge& edge : chart_.nodes()[node].edges)
          for (uint32_t tail : edge.tails)
            if (tail != kNone) useful[tail] = true;
    return useful;
  }

  void fill(uint32_t index) {
    node_ = &chart_.nodes()[index];
    is_goal_ = index == chart_.goal();
    candidates_.clear();
    candidate_states_.clear();
    queue_.clear();
    kept_.clear();
    by_state_.clear();
    for (uint32_t edge = 0; edge < node_->edges.size(); ++edge) propose({edge, 0, {0, 0}});
    for (uint32_t pops = 0; pops < settings_.pop_limit && !queue_.empty();) {
      std::pop_heap(queue_.begin(), queue_.end());
      const Queued top = queue_.back();
      queue_.pop_back();
      const Corner corner = candidates_[top.candidate];
      const Edge& edge = node_->edges[corner.edge];
      if (!top.scored) {
        score(top.candidate);
        if (corner.rule + 1 < edge.group->rules.size()) propose({corner.edge, corner.rule + 1, {0, 0}});
        continue;
      }
      ++pops;
      keep(top);
      // The first tail moves only while the second is at its best, so that each corner is reached once.
      for (int moved = corner.tails[1] ? 1 : 0; moved < kMaxArity && edge.tails[moved] != kNone; ++moved) {
        Corner next = corner;
        ++next.tails[moved];
        if (next.tails[moved] < ranges_[edge.tails[moved]].size) score(add(next));
      }
    }
    store(index);
  }

  void store(uint32_t index) {
    std::sort(kept_.begin(), kept_.end(), [](const Kept& a, const Kept& b) {
      return a.hypothesis.score != b.hypothesis.score ? a.hypothesis.score > b.hypothesis.score
                                                      : a.candidate < b.candidate;
    });
    ranges_[index] = {uint32_t(forest_.hypotheses.size()), uint32_t(kept_.size())};
    for (const Kept& kept : kept_) {
      forest_.hypotheses.push_back(kept.hypothesis);
      states_.add(candidate_states_[candidates_[kept.candidate].state]);
    }
  }

  // These two write in place. With push_back the item goes through the stack, and the processor waits for the copy.
  uint32_t add(Corner corner) {
    candidates_.emplace_back() = corner;
    return uint32_t(candidates_.size() - 1);
  }

  void enqueue(Queued queued) {
    queue_.emplace_back() = queued;
    std::push_heap(queue_.begin(), queue_.end());
  }

  uint32_t tail(const Corner& corner, uint32_t nonterminal) const {
    return ranges_[node_->edges[corner.edge].tails[nonterminal]].first + corner.tails[nonterminal];
  }

  void propose(const Corner& corner) {
    const Edge& edge = node_->edges[corner.edge];
    const ScoredRule& rule = edge.group->rules[corner.rule];
    __builtin_prefetch(rule.rule);  // it lies in a large table, and is read only if it comes up
    const uint32_t arity = (edge.tails[0] != kNone) + (edge.tails[1] != kNone);
    double estimate = rule.estimate + nonterminal_gain_ * arity;
    for (uint32_t nonterminal = 0; nonterminal < arity; ++nonterminal)
      estimate += forest_.hypotheses[tail(corner, nonterminal)].score;
    // The estimate leaves out <s> and </s>, so it is no guide where they are scored.
    enqueue({is_goal_ || chart_.starts_sentence(*node_) ? HUGE_VAL : estimate, add(corner), false});
  }

  void score(uint32_t index) {
    Corner& corner = candidates_[index];
    const Edge& edge = node_->edges[corner.edge];
    const ScoredRule& rule = edge.group->rules[corner.rule];
    Application application{*edge.group->grammar, *rule.rule, node_->span};
    const State* tail_states[kMaxArity];
    WeightedSum sum{rule.score};
    for (uint32_t nonterminal = 0; nonterminal < rule.rule->arity; ++nonterminal) {
      const uint32_t hypothesis = tail(corner, nonterminal);
      application.nonterminals[nonterminal] = chart_.nodes()[edge.tails[nonterminal]].span;
      tail_states[nonterminal] = states_[hypothesis];
      sum.score += forest_.hypotheses[hypothesis].score;
    }
    // Where a node is known to open the sentence, <s> is scored at once: its hypotheses then rank by their
    // true scores, and differ only in their last words.
    const bool has_start = edge.tails[0] != kNone && chart_.starts_sentence(chart_.nodes()[edge.tails[0]]);
    const bool adds_start = !has_start && (is_goal_ || chart_.starts_sentence(*node_));
    corner.state = candidate_states_.add();
    models_.step(application, tail_states, candidate_states_[corner.state], sum, adds_start, is_goal_);
    enqueue({sum.score, index, true});
  }

  void keep(const Queued& popped) {
    const Corner& corner = candidates_[popped.candidate];
    uint32_t& slot = by_state_[is_goal_ ? 0 : models_.signature(candidate_states_[corner.state])];
    if (slot == kNone) {
      slot = uint32_t(kept_.size());
      kept_.push_back({{popped.score, kNone}, popped.candidate});
    }
    Hypothesis& hypothesis = kept_[slot].hypothesis;
    const RuleGroup& group = *node_->edges[corner.edge].group;
    const ScoredRule& rule = group.rules[corner.rule];
    Arc arc{popped.score, group.grammar, rule.rule, rule.index, group.match, {kNone, kNone}, hypothesis.first_arc,
            uint16_t(node_->span.first), uint16_t(node_->span.second)};
    for (uint32_t nonterminal = 0; nonterminal < arc.rule->arity; ++nonterminal)
      arc.tails[nonterminal] = tail(corner, nonterminal);
    hypothesis.score = std::max(hypothesis.score, popped.score);
    hypothesis.first_arc = uint32_t(forest_.arcs.size());
    forest_.arcs.push_back(arc);
  }

  const SearchSettings& settings_;
  const Chart& chart_;
  Scorers& models_;
  double nonterminal_gain_ = 0;
  Forest forest_;
  States states_;              // of the forest's hypotheses
  std::vector<Range> ranges_;  // each node's hypotheses, best first

  // The node being filled.
  const Node* node_ = nullptr;
  bool is_goal_ = false;
  std::vector<Corner> candidates_;
  States candidate_states_;
  std::vector<Queued> queue_;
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
