// Phrase-based beam search (Koehn et al. 2003), with a stack for each number of covered words.
//
// A stack is filled from the extensions with the best estimates down, so its threshold rises early. All but the
// models' cross-boundary score is known beforehand. A phrase that could not pass the threshold even with a
// good such score is discarded before it meets the models: early discarding (Moore and Quirk 2007).
#include <queue>

#include "builtin/forest.h"
#include "builtin/phrase/contexts.h"
#include "builtin/phrase/coverage.h"

namespace mtfeat {
namespace {

// In log10 probability, how far below its best a stack may reach before it counts as deep.
constexpr double kShallow = 2.5;
constexpr int kExtensionsAhead = 2;  // of the one being applied, whose n-grams are being fetched meanwhile

class StackSearch {
  // A span that a coverage can take next, and what follows from that alone.
  struct Move {
    Span span;
    Coverage coverage;
    double future;
    uint64_t signature;
    const PhraseOptions::OfSpan* options;
  };
  // A hypothesis with a move.
  struct Extension {
    double estimate;  // an optimistic one, of the rank that its best option will have
    uint32_t previous, move : 29;
    Orientation direction : 3;
  };
  // One way to reach a hypothesis.
  struct Step {
    double score;
    uint32_t previous, option, next;  // the last is the same hypothesis's next step, or kNone
  };
  struct Partial {
    double score, future;
    uint32_t move, option, context, first_step;  // the empty hypothesis has no option
    double rank() const { return score + future; }
  };

 public:
  explicit StackSearch(RuleScorer& scorer)
      : settings_(scorer.request.settings),
        options_(scorer),
        contexts_(scorer.models, options_.all),
        length_(int(scorer.request.words.size())),
        jump_limit_(int(std::min<uint32_t>(settings_.distortion_limit, Coverage::kWindow))),
        jump_weight_(scorer.count_weights[kDistortion]),
        only_best_(scorer.request.k == 1),
        extensions_(length_ + 1) {
    options_.rank(contexts_.gains());
    for (const Scorers::Model& model : scorer.models.stateful()) {
      shallow_ += std::abs(model.weights[0]) * kShallow;
      if (model.weights[0] < 0) has_negative_weight_ = true;
    }
  }

  Forest run() {
    moves_.push_back({});
    partials_.push_back({0, 0, 0, kNone, 0, kNone});
    for (uint32_t covered = 1, next = 0; covered <= uint32_t(length_); ++covered) {
      by_coverage_.clear();
      for (; next < partials_.size(); ++next) extend(next, covered - 1);
      fill(covered);
      store();
    }
    return forest();
  }

 private:
  // The future cost: the best options of the uncovered spans, and the jumps that visit them in order.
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

  uint64_t signature(const Coverage& coverage, Span last) const {
    // Where the last phrase starts matters only if another can be swapped with it.
    const bool swappable = !settings_.reordering.empty() && !coverage.has(last.first - 1);
    return mix(coverage.signature() + (uint64_t(last.second) << 16 | (swappable ? last.first : 0)));
  }

  // The first of a coverage's moves, which end at one without options. As in Moses, the jump back from a
  // phrase's end to the first gap may not pass the limit.
  uint32_t moves_of(Coverage coverage) {
    uint32_t& first = by_coverage_[coverage.signature()];
    if (first != kNone) return first;
    first = uint32_t(moves_.size());
    const int stop = std::min(length_, coverage.gap + std::max(jump_limit_, 1));
    for (int start = coverage.gap; start < stop; ++start) {
      const std::vector<PhraseOptions::OfSpan>& spans = options_.from(start);
      const int longest = std::min(int(spans.size()), (start == coverage.gap ? length_ : stop) - start);
      for (int end = start + 1; end <= start + longest && !coverage.has(end - 1); ++end) {
        const PhraseOptions::OfSpan& options = spans[end - start - 1];
        if (options.first == options.last) continue;
        const Coverage grown = coverage.with(start, end);
        moves_.push_back({{start, end}, grown, future(grown, end), signature(grown, {start, end}), &options});
      }
    }
    moves_.push_back({});
    return first;
  }

  // The hypothesis's score with all that the move adds, whichever of its options is taken.
  double score_after(const Partial& partial, Span last, Span next) const {
    const double forward = partial.option == kNone ? 0 : options_.all[partial.option].forward[orientation(last, next)];
    return partial.score + jump_weight_ * std::abs(next.first - last.second) + forward;
  }

  void extend(uint32_t previous, int covered) {
    const Partial& partial = partials_[previous];
    const Span last = moves_[partial.move].span;
    for (uint32_t number = moves_of(moves_[partial.move].coverage); moves_[number].options; ++number) {
      const Move& move = moves_[number];
      if (std::abs(move.span.first - last.second) > jump_limit_) continue;
      const Orientation direction = orientation(last, move.span);
      const double estimate = score_after(partial, last, move.span) + move.future + options_.ranked(*move.options, direction)->estimate;
      extensions_[covered + move.span.second - move.span.first].push_back({estimate, previous, number, direction});
    }
  }

  void fill(int covered) {
    is_last_ = covered == length_;
    kept_.clear();
    by_state_.clear();
    ranks_ = {};
    best_ = threshold_ = discarding_threshold_ = -HUGE_VAL;
    std::vector<Extension> queue = std::move(extensions_[covered]);
    auto better = [](const Extension& a, const Extension& b) { return a.estimate > b.estimate; };
    auto is_promising = [&](const Extension& each) { return each.estimate >= discarding_threshold_; };
    // Only the first few need to be in order: they set a threshold that most of the others miss.
    auto begin = queue.begin(), end = queue.end();
    for (size_t batch = settings_.pop_limit; begin != end; batch *= 2) {
      const auto stop = begin + std::min<size_t>(batch, end - begin);
      std::nth_element(begin, stop, end, better);
      std::sort(begin, stop, better);
      for (auto each = begin; each != stop; ++each) {
        if (!is_promising(*each)) return;
        if (stop - each > 2 * kExtensionsAhead) prefetch_boundary(each[2 * kExtensionsAhead]);
        if (stop - each > kExtensionsAhead) prefetch(each[kExtensionsAhead]);
        apply(*each);
      }
      begin = stop;
      end = std::partition(begin, end, is_promising);
    }
  }

  // Calls visit(option) for the options that may yet pass the threshold.
  template <class Visit>
  void for_each_promising(const Extension& extension, Visit visit) const {
    const PhraseOptions::OfSpan& span = *moves_[extension.move].options;
    const PhraseOptions::Ranked* each = options_.ranked(span, extension.direction);
    const double before = extension.estimate - each->estimate;
    const PhraseOptions::Ranked* end = each + (span.last - span.first);
    for (; each != end && before + each->estimate >= discarding_threshold_; ++each) visit(*each);
  }

  void prefetch_boundary(const Extension& extension) {
    const PhraseOptions::OfSpan& span = *moves_[extension.move].options;
    contexts_.prefetch_boundary(partials_[extension.previous].context, options_.ranked(span, extension.direction)->option);
  }

  void prefetch(const Extension& extension) {
    const uint32_t context = partials_[extension.previous].context;
    for_each_promising(extension, [&](const PhraseOptions::Ranked& each) { contexts_.prefetch(context, each.option); });
  }

  void apply(const Extension& extension) {
    const Partial& previous = partials_[extension.previous];
    const Move& move = moves_[extension.move];
    const double before = score_after(previous, moves_[previous.move].span, move.span);
    for_each_promising(extension, [&](const PhraseOptions::Ranked& ranked) {
      const uint32_t number = ranked.option;
      auto& boundary = contexts_.join(previous.context, number);
      double score = before + ranked.backward + boundary.score;
      if (is_last_ && scores_end_after(options_.all[number].scored.target()))
        score += contexts_.end_score(contexts_.after(boundary));
      const double rest = is_last_ ? 0 : move.future + ranked.best_forward;
      if (score + rest >= threshold_)
        keep({score, rest, extension.move, number, contexts_.after(boundary), kNone}, extension.previous);
    });
  }

  void keep(const Partial& candidate, uint32_t previous) {
    const uint64_t state = moves_[candidate.move].signature + options_.all[candidate.option].forward_key;
    uint32_t& slot = by_state_[mix(mix(state) + candidate.context)];
    if (slot == kNone) {
      slot = uint32_t(kept_.size());
      kept_.push_back(candidate);
      // A rank that recombination raises is not raised here, which errs on the side of keeping.
      ranks_.push(candidate.rank());
      if (ranks_.size() > settings_.pop_limit) ranks_.pop();
      if (ranks_.size() == settings_.pop_limit) threshold_ = std::max(threshold_, ranks_.top());
    }
    raise_thresholds(candidate.rank());
    Partial& kept = kept_[slot];
    if (only_best_ && candidate.score < kept.score) return;
    steps_.push_back({candidate.score, previous, candidate.option, kept.first_step});
    kept.score = std::max(kept.score, candidate.score);
    kept.first_step = uint32_t(steps_.size() - 1);
  }

  // Raises the pruning threshold and the early-discarding threshold. The best translation seldom comes from the
  // bottom of a full, deep stack, so in such a stack the latter lies above the former.
  void raise_thresholds(double rank) {
    best_ = std::max(best_, rank);
    threshold_ = std::max(threshold_, best_ - settings_.beam_width);
    if (is_last_ && has_negative_weight_) return;  // estimates leave out </s>, which such a weight rewards
    const double depth = ranks_.size() == settings_.pop_limit ? best_ - threshold_ : 0;
    discarding_threshold_ = std::max(discarding_threshold_, threshold_ + std::max(depth - shallow_, 0.0) / 2);
  }

  void store() {
    auto end = std::remove_if(kept_.begin(), kept_.end(), [&](const Partial& each) { return each.rank() < threshold_; });
    auto better = [](const Partial& a, const Partial& b) { return a.rank() > b.rank(); };
    const auto stop = kept_.begin() + std::min<size_t>(settings_.pop_limit, end - kept_.begin());
    std::nth_element(kept_.begin(), stop, end, better);
    last_stack_ = partials_.size();
    partials_.insert(partials_.end(), kept_.begin(), stop);
  }

  // Builds the forest of the hypotheses that lead to the goal, in which those of the last stack are all joined.
  Forest forest() const {
    std::vector<uint32_t> numbers(partials_.size(), kNone);
    for (size_t at = partials_.size(); --at;)
      if (at >= last_stack_ || numbers[at] != kNone)
        for (uint32_t step = partials_[at].first_step; step != kNone; step = steps_[step].next)
          numbers[steps_[step].previous] = 0;
    numbers[0] = kNone;
    Forest forest;
    for (size_t at = 1; at < partials_.size(); ++at) {
      if (at < last_stack_ && numbers[at] == kNone) continue;
      if (at <= last_stack_) forest.hypotheses.push_back({-HUGE_VAL, kNone});
      numbers[at] = uint32_t(forest.hypotheses.size() - 1);
      Hypothesis& hypothesis = forest.hypotheses.back();
      hypothesis.score = std::max(hypothesis.score, partials_[at].score);
      for (uint32_t step = partials_[at].first_step; step != kNone; step = steps_[step].next) {
        const PhraseOption& option = options_.all[steps_[step].option];
        forest.arcs.push_back({steps_[step].score, option.grammar, option.scored.rule, option.scored.index, option.match,
                               {numbers[steps_[step].previous], kNone}, hypothesis.first_arc,
                               uint16_t(option.span.first), uint16_t(option.span.second)});
        hypothesis.first_arc = uint32_t(forest.arcs.size() - 1);
      }
    }
    return forest;
  }

  const SearchSettings& settings_;
  PhraseOptions options_;
  Contexts contexts_;
  const int length_, jump_limit_;
  const double jump_weight_;
  const bool only_best_;
  bool has_negative_weight_ = false;
  double shallow_ = 0;
  std::vector<Partial> partials_;  // stack after stack, from the empty one
  size_t last_stack_ = 0;
  std::vector<Step> steps_;
  std::vector<Move> moves_;
  KeyTable by_coverage_;
  std::vector<std::vector<Extension>> extensions_;  // by the stack that they lead to

  // The stack being filled.
  bool is_last_ = false;
  double best_ = 0, threshold_ = 0, discarding_threshold_ = 0;
  std::vector<Partial> kept_;
  std::priority_queue<double, std::vector<double>, std::greater<>> ranks_;
  KeyTable by_state_;
};

}  // namespace

Forest search_phrases(RuleScorer& scorer) { return StackSearch(scorer).run(); }

}  // namespace mtfeat
