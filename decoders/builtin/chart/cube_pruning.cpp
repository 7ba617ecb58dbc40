// Cube pruning (Chiang 2007). Each edge of a node spans a cube: its rules by the hypotheses of its two tails.
//
// Most rules never come near the top of the queue. So a rule first waits there under a hopeful estimate, and
// is scored with the language model only when that estimate comes up.
#include <cmath>

#include "builtin/forest.h"
#include "builtin/lm/lm_state.h"

namespace mtfeat {
namespace {

// Set of 64-bit keys with a number for each, emptied in constant time.
class KeyTable {
 public:
  // The number stored with the key, which is kNone if the key is new.
  uint32_t& operator[](uint64_t key) {
    if (2 * size_ >= slots_.size()) grow();
    size_t index = key & (slots_.size() - 1);
    while (slots_[index].round == round_ && slots_[index].key != key) index = (index + 1) & (slots_.size() - 1);
    if (slots_[index].round != round_) slots_[index] = {key, round_, kNone}, ++size_;
    return slots_[index].number;
  }

  void clear() { ++round_, size_ = 0; }

 private:
  struct Slot {
    uint64_t key;
    uint32_t round, number;
  };

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    size_ = 0;
    for (const Slot& slot : old)
      if (slot.round == round_) (*this)[slot.key] = slot.number;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  size_t size_ = 0;
  uint32_t round_ = 1;
};

// How much a gap's words may gain, in log10 probability, once they have their context. On held-out news, more
// than this cost time and found no better translations.
constexpr double kHopePerGap = 0.5;

template <int Context>
class CubePruner {
  using State = LmState<Context>;

  struct Corner {
    uint32_t edge, rule, tails[kMaxGaps];  // positions in the node's edges and in the sorted lists
  };
  struct Candidate {
    State state;
    Corner corner;
    double lm_score;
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
  CubePruner(const Request& request, const Chart& chart, NgramCache& ngrams)
      : request_(request),
        chart_(chart),
        ngrams_(ngrams),
        lm_weight_(request.weights[request.settings.builtin_names[kLanguageModel]]),
        start_(State::sentence_start(ngrams_, request.model.word("<s>"))),
        end_(request.model.word("</s>")),
        ranges_(chart.nodes().size()) {}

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
    candidates_.clear(), queue_.clear(), kept_.clear(), by_state_.clear();
    for (uint32_t edge = 0; edge < node_->edges.size(); ++edge) propose({edge, 0, {0, 0}});
    for (uint32_t pops = 0; pops < request_.settings.pop_limit && !queue_.empty();) {
      std::pop_heap(queue_.begin(), queue_.end());
      const Queued top = queue_.back();
      queue_.pop_back();
      const Corner corner = candidates_[top.candidate].corner;
      const Edge& edge = node_->edges[corner.edge];
      if (!top.scored) {
        score(top.candidate);
        if (corner.rule + 1 < edge.group->rules.size()) propose({corner.edge, corner.rule + 1, {0, 0}});
        continue;
      }
      ++pops;
      keep(top, index);
      // The first tail moves only while the second is at its best, so that each corner is reached once.
      for (int gap = corner.tails[1] ? 1 : 0; gap < kMaxGaps && edge.tails[gap] != kNone; ++gap) {
        Corner next = corner;
        if (++next.tails[gap] < ranges_[edge.tails[gap]].size) score(add(next));
      }
    }
    store(index);
  }

  void store(uint32_t index) {
    std::sort(kept_.begin(), kept_.end(), [](const Kept& a, const Kept& b) {
      return a.hypothesis.score != b.hypothesis.score ? a.hypothesis.score > b.hypothesis.score
                                                      : a.candidate < b.candidate;
    });
    ranges_[index] = {uint32_t(states_.size()), uint32_t(kept_.size())};
    for (const Kept& kept : kept_) {
      forest_.hypotheses.push_back(kept.hypothesis);
      states_.push_back(candidates_[kept.candidate].state);
    }
  }

  uint32_t add(const Corner& corner) {
    candidates_.emplace_back().corner = corner;
    return uint32_t(candidates_.size() - 1);
  }

  void enqueue(const Queued& queued) {
    queue_.push_back(queued);
    std::push_heap(queue_.begin(), queue_.end());
  }

  uint32_t tail(const Corner& corner, uint32_t gap) const {
    return ranges_[node_->edges[corner.edge].tails[gap]].first + corner.tails[gap];
  }

  void propose(const Corner& corner) {
    const ScoredRule& rule = node_->edges[corner.edge].group->rules[corner.rule];
    double hope = rule.estimate + std::abs(lm_weight_) * kHopePerGap * rule.rule->gaps;
    for (uint32_t gap = 0; gap < rule.rule->gaps; ++gap) hope += forest_.hypotheses[tail(corner, gap)].score;
    // The estimate leaves out <s> and </s>, so it is no guide where they are scored.
    enqueue({is_goal_ || chart_.starts_sentence(*node_) ? HUGE_VAL : hope, add(corner), false});
  }

  void score(uint32_t index) {
    Candidate& candidate = candidates_[index];
    const Edge& edge = node_->edges[candidate.corner.edge];
    const Grammar& grammar = *edge.group->grammar;
    const ScoredRule& rule = edge.group->rules[candidate.corner.rule];
    // Where a node is known to open the sentence, <s> is scored at once: its hypotheses then rank by their
    // true scores, and differ only in their last words.
    const bool has_start = edge.tails[0] != kNone && chart_.starts_sentence(chart_.nodes()[edge.tails[0]]);
    State& state = candidate.state;
    if (!has_start && (is_goal_ || chart_.starts_sentence(*node_))) state = start_;
    double score = rule.score, lm_score = 0;
    for (Symbol symbol : grammar.table.target(*rule.rule)) {
      if (symbol >= 0) {
        state.append(ngrams_, grammar.estimated.lm_words[symbol], lm_score);
      } else {
        const uint32_t hypothesis = tail(candidate.corner, gap_number(symbol));
        score += forest_.hypotheses[hypothesis].score;
        state.append(ngrams_, states_[hypothesis], lm_score);
      }
    }
    if (is_goal_) {
      state.append(ngrams_, end_, lm_score);
      state = {};
    }
    candidate.lm_score = lm_score;
    enqueue({score + lm_weight_ * lm_score, index, true});
  }

  void keep(const Queued& popped, uint32_t node) {
    const Candidate& candidate = candidates_[popped.candidate];
    uint32_t& slot = by_state_[candidate.state.signature()];
    if (slot == kNone) {
      slot = uint32_t(kept_.size());
      kept_.push_back({{popped.score, node, kNone}, popped.candidate});
    }
    Hypothesis& hypothesis = kept_[slot].hypothesis;
    const RuleGroup& group = *node_->edges[candidate.corner.edge].group;
    const ScoredRule& rule = group.rules[candidate.corner.rule];
    Arc arc{popped.score, candidate.lm_score, group.grammar, rule.rule, rule.index, group.match,
            {kNone, kNone}, hypothesis.first_arc};
    for (uint32_t gap = 0; gap < arc.rule->gaps; ++gap) arc.tails[gap] = tail(candidate.corner, gap);
    hypothesis.score = std::max(hypothesis.score, popped.score);
    hypothesis.first_arc = uint32_t(forest_.arcs.size());
    forest_.arcs.push_back(arc);
  }

  const Request& request_;
  const Chart& chart_;
  NgramCache& ngrams_;
  const double lm_weight_;
  const State start_;
  const Word end_;
  Forest forest_;
  std::vector<State> states_;  // of the forest's hypotheses
  std::vector<Range> ranges_;  // each node's hypotheses, best first

  // The node being filled.
  const Node* node_ = nullptr;
  bool is_goal_ = false;
  std::vector<Candidate> candidates_;
  std::vector<Queued> queue_;
  std::vector<Kept> kept_;
  KeyTable by_state_;
};

}  // namespace

Forest prune_cubes(const Request& request, const Chart& chart, NgramCache& ngrams) {
  // Up to 4-grams a state fits one cache line.
  if (request.model.order() <= 4) return CubePruner<3>(request, chart, ngrams).run();
  return CubePruner<kMaxOrder - 1>(request, chart, ngrams).run();
}

}  // namespace mtfeat
