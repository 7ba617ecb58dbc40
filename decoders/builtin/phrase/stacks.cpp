// Phrase-based beam search (Koehn et al. 2003), with a stack for each number of covered words.
//
// A stack is filled from its most hopeful extensions down, so its threshold rises early. All but the language
// model's view across the joint is known beforehand, and a phrase that could not pass the threshold even with
// a good joint never meets the model (Moore and Quirk 2007).
#include <queue>

#include "builtin/forest.h"
#include "builtin/key_table.h"
#include "builtin/lm/lm_state.h"
#include "builtin/phrase/coverage.h"
#include "builtin/phrase/options.h"

namespace mtfeat {
namespace {

// How much a phrase may gain, in log10 probability, once it has its context.
constexpr double kHopePerPhrase = 1;

template <int Context>
class StackSearch {
  using State = LmState<Context>;

  // Beside its language-model states, all that a hypothesis's future depends on.
  struct Partial {
    Coverage coverage;
    Span last;
    const PhraseOption* option;  // null before the first phrase
  };
  // A hypothesis with a next span.
  struct Extension {
    double hope;  // the rank of its best option, by estimate
    double score, future;  // without the option's
    uint32_t previous;
    uint16_t start, end;
    bool operator<(const Extension& other) const { return hope < other.hope; }
  };
  struct Kept {
    Hypothesis hypothesis;
    double future;
    Partial partial;
    double rank() const { return hypothesis.score + future; }
  };

 public:
  explicit StackSearch(RuleScorer& scorer)
      : settings_(scorer.request.settings),
        models_(scorer.models),
        options_(scorer),
        length_(int(scorer.request.words.size())),
        jump_limit_(int(std::min<uint32_t>(settings_.distortion_limit, Coverage::kWindow))),
        jump_weight_(scorer.count_weights[kJumps]),
        extensions_(length_ + 1),
        joined_(models_.size()) {
    for (WeightedModel& model : models_) {
      states_.push_back(State::sentence_start(model.ngrams, model.start));
      context_hope_ += std::abs(model.weight) * kHopePerPhrase;
    }
    for (const PhraseOption& option : options_.all) score_alone(option);
  }

  Forest run() {
    forest_.hypotheses.push_back({0, kNone});
    partials_.push_back({{}, {0, 0}, nullptr});
    for (int covered = 1, next = 0; covered <= length_; ++covered) {
      for (; size_t(next) < partials_.size(); ++next) extend(next, covered - 1);
      fill(covered);
      covered < length_ ? store() : store_goal();
    }
    return std::move(forest_);
  }

 private:
  void score_alone(const PhraseOption& option) {
    double& score = option_scores_.emplace_back(option.scored.score);
    for (size_t index = 0; index < models_.size(); ++index) {
      State& state = option_states_.emplace_back();
      const std::vector<Word>& words = option.grammar->estimated.lm_words[index];
      double log_probability = 0;
      for (Symbol word : option.grammar->target(*option.scored.rule))
        state.append(models_[index].ngrams, words[word], log_probability);
      score += models_[index].weight * log_probability;
    }
  }

  // The gaps' best options, and the jumps that visit them in order.
  double future(const Coverage& coverage, int at) const {
    double score = 0;
    int jumps = 0;
    coverage.for_each_gap(length_, [&](int start, int end) {
      score += options_.future(start, end);
      jumps += std::abs(start - at);
      at = end;
    });
    return score + std::min(jump_weight_, 0.0) * jumps;
  }

  // As in Moses, no jump may pass the limit, nor may the one back from the phrase's end to the first gap.
  void extend(uint32_t previous, int covered) {
    const auto& [coverage, last, option] = partials_[previous];
    const int stop = std::min(length_, coverage.gap + std::max(jump_limit_, 1));
    for (int start = coverage.gap; start < stop; ++start) {
      const int jump = std::abs(start - last.second);
      if (jump > jump_limit_) continue;
      const std::vector<PhraseOptions::OfSpan>& spans = options_.from(start);
      const int longest = std::min(int(spans.size()), (start == coverage.gap ? length_ : stop) - start);
      for (int end = start + 1; end <= start + longest && !coverage.has(end - 1); ++end) {
        const PhraseOptions::OfSpan& span = spans[end - start - 1];
        if (span.first == span.last) continue;
        const Orientation turn = orientation(last, {start, end});
        const double score =
            forest_.hypotheses[previous].score + jump_weight_ * jump + (option ? option->forward[turn] : 0);
        const double rest = future(coverage.with(start, end), end);
        extensions_[covered + end - start].push_back(
            {score + rest + span.best[turn], score, rest, previous, uint16_t(start), uint16_t(end)});
      }
    }
  }

  void fill(int covered) {
    is_last_ = covered == length_;
    kept_.clear(), kept_states_.clear(), arcs_.clear(), by_state_.clear();
    ranks_ = {};
    threshold_ = -HUGE_VAL;
    // The estimates leave out </s>, so they are no guide where it is scored.
    const double slack = is_last_ ? HUGE_VAL : context_hope_;
    std::vector<Extension> queue = std::move(extensions_[covered]);
    std::make_heap(queue.begin(), queue.end());
    for (; !queue.empty() && queue.front().hope + slack >= threshold_; queue.pop_back()) {
      std::pop_heap(queue.begin(), queue.end());
      apply(queue.back(), slack);
    }
  }

  void apply(const Extension& extension, double slack) {
    const Partial& previous = partials_[extension.previous];
    const Span span{extension.start, extension.end};
    const Orientation turn = orientation(previous.last, span);
    const PhraseOptions::OfSpan& options = options_.from(span.first)[span.second - span.first - 1];
    const double hope = extension.score + extension.future + slack;
    const size_t models = models_.size();
    for (uint32_t number = options.first; number < options.last; ++number) {
      const PhraseOption& option = options_.all[number];
      if (hope + option.estimate(turn) < threshold_) continue;
      double score = extension.score + option_scores_[number] + option.backward[turn];
      for (size_t index = 0; index < models; ++index) {
        WeightedModel& model = models_[index];
        State& state = joined_[index] = states_[extension.previous * models + index];
        double change = 0;
        state.append(model.ngrams, option_states_[number * models + index], change);
        if (is_last_) State(state).append(model.ngrams, model.end, change);
        score += model.weight * change;
      }
      const double rest = is_last_ ? 0 : extension.future + option.best_forward;
      if (score + rest >= threshold_)
        keep({{score, kNone}, rest, {previous.coverage.with(span.first, span.second), span, &option}},
             extension.previous);
    }
  }

  uint64_t signature(const Partial& partial) const {
    const auto& [coverage, last, option] = partial;
    // Where the last phrase starts matters only if another can be swapped with it.
    const bool swappable = !settings_.reordering.empty() && !coverage.has(last.first - 1);
    uint64_t hash = mix(coverage.bits) + option->forward_key;
    hash = mix(hash + (uint64_t(coverage.gap) << 32 | uint64_t(last.second) << 16 | (swappable ? last.first : 0)));
    for (const State& state : joined_) hash = mix(hash + state.signature());
    return hash;
  }

  void keep(const Kept& candidate, uint32_t previous) {
    uint32_t& slot = by_state_[signature(candidate.partial)];
    if (slot == kNone) {
      slot = uint32_t(kept_.size());
      kept_.push_back(candidate);
      kept_states_.insert(kept_states_.end(), joined_.begin(), joined_.end());
      // A rank that recombination raises is not raised here, which errs on the side of keeping.
      ranks_.push(candidate.rank());
      if (ranks_.size() > settings_.pop_limit) ranks_.pop();
      if (ranks_.size() == settings_.pop_limit) threshold_ = std::max(threshold_, ranks_.top());
    }
    threshold_ = std::max(threshold_, candidate.rank() - settings_.beam_width);
    Hypothesis& hypothesis = kept_[slot].hypothesis;
    const PhraseOption& option = *candidate.partial.option;
    const Span span = candidate.partial.last;
    arcs_.push_back({candidate.hypothesis.score, option.grammar, option.scored.rule, option.scored.index, option.match,
                     {previous ? previous : kNone, kNone}, hypothesis.first_arc, uint16_t(span.first),
                     uint16_t(span.second)});
    hypothesis = {std::max(hypothesis.score, candidate.hypothesis.score), uint32_t(arcs_.size() - 1)};
  }

  std::vector<uint32_t> survivors() const {
    std::vector<uint32_t> slots;
    for (uint32_t slot = 0; slot < kept_.size(); ++slot)
      if (kept_[slot].rank() >= threshold_) slots.push_back(slot);
    std::stable_sort(slots.begin(), slots.end(), [&](uint32_t a, uint32_t b) { return kept_[a].rank() > kept_[b].rank(); });
    slots.resize(std::min<size_t>(slots.size(), settings_.pop_limit));
    return slots;
  }

  // Gives the forest's last hypothesis the arcs of a kept one.
  void adopt(const Hypothesis& kept) {
    Hypothesis& hypothesis = forest_.hypotheses.back();
    hypothesis.score = std::max(hypothesis.score, kept.score);
    for (uint32_t arc = kept.first_arc; arc != kNone; arc = arcs_[arc].next) {
      forest_.arcs.emplace_back(arcs_[arc]).next = hypothesis.first_arc;
      hypothesis.first_arc = uint32_t(forest_.arcs.size() - 1);
    }
  }

  void store() {
    for (uint32_t slot : survivors()) {
      forest_.hypotheses.push_back({-HUGE_VAL, kNone});
      adopt(kept_[slot].hypothesis);
      partials_.push_back(kept_[slot].partial);
      const auto states = kept_states_.begin() + slot * models_.size();
      states_.insert(states_.end(), states, states + models_.size());
    }
  }

  void store_goal() {
    forest_.hypotheses.push_back({-HUGE_VAL, kNone});
    for (uint32_t slot : survivors()) adopt(kept_[slot].hypothesis);
  }

  const SearchSettings& settings_;
  std::vector<WeightedModel>& models_;
  const PhraseOptions options_;
  const int length_, jump_limit_;
  const double jump_weight_;
  double context_hope_ = 0;
  // States come in runs, one for each language model.
  std::vector<double> option_scores_;
  std::vector<State> option_states_;
  Forest forest_;  // its hypothesis 0 is the empty one, which no arc names
  std::vector<Partial> partials_;
  std::vector<State> states_;
  std::vector<std::vector<Extension>> extensions_;  // by the stack that they lead to

  // The stack being filled.
  bool is_last_ = false;
  double threshold_ = 0;
  std::vector<Kept> kept_;
  std::vector<State> kept_states_, joined_;
  std::vector<Arc> arcs_;
  std::priority_queue<double, std::vector<double>, std::greater<>> ranks_;
  KeyTable by_state_;
};

}  // namespace

Forest search_phrases(RuleScorer& scorer) {
  return scorer.has_short_contexts() ? StackSearch<kShortContext>(scorer).run() : StackSearch<kLongContext>(scorer).run();
}

}  // namespace mtfeat
