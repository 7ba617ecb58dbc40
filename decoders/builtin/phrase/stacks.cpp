// Phrase-based beam search (Koehn et al. 2003), with a stack for each number of covered words.
//
// A stack is filled from the extensions with the best estimates down, so its threshold rises early. All but the
// models' cross-boundary score is known beforehand. A phrase that could not pass the threshold even with a
// good such score is discarded before it meets the models: early discarding (Moore and Quirk 2007).
#include "builtin/forest.h"
#include "builtin/phrase/contexts.h"
#include "builtin/phrase/coverage.h"
#include "builtin/phrase/stack.h"

namespace mtfeat {
namespace {

// In log10 probability, how far below its best a stack may reach before it counts as deep.
constexpr double kShallow = 2.5;
// Candidates meet the models about so many at a time. More would not hide more waits for memory, and would be chosen
// by staler thresholds.
constexpr size_t kCandidatesAtOnce = 256;

double shallow_depth(const Scorers& models) {
  double depth = 0;
  for (const Scorers::Model& model : models.stateful()) depth += std::abs(model.weights[0]) * kShallow;
  return depth;
}

bool has_negative_weight(const Scorers& models) {
  auto is_negative = [](const Scorers::Model& model) { return model.weights[0] < 0; };
  return std::any_of(models.stateful().begin(), models.stateful().end(), is_negative);
}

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
    uint32_t previous;
    uint32_t move : 29;
    Orientation direction : 3;
  };
  // An extension with one of its options.
  struct Candidate {
    double estimate;  // an optimistic one, of its rank
    double score;     // without the boundary's, until it has met the models
    double future;
    uint64_t state;  // without the context, until then
    uint32_t previous;
    uint32_t move;
    Contexts::Boundary boundary;
  };
  // What a hypothesis brings to the score of any move.
  struct Origin {
    double score;
    Span last;
    ByOrientation forward;  // of its last option
  };

 public:
  explicit StackSearch(RuleScorer& scorer)
      : settings_(scorer.request.settings),
        options_(scorer),
        contexts_(scorer.models, options_.all),
        length_(int(scorer.request.words.size())),
        jump_limit_(int(std::min<uint32_t>(settings_.distortion_limit, Coverage::kWindow))),
        jump_weight_(scorer.count_weights[kDistortion]),
        has_negative_weight_(has_negative_weight(scorer.models)),
        stack_(scorer.request, shallow_depth(scorer.models)),
        extensions_(length_ + 1) {
    options_.rank(contexts_.gains());
  }

  Forest run() {
    moves_.push_back({});
    partials_.push_back({0, 0, 0, kNone, 0, kNone});
    origins_.push_back({});
    for (int covered = 1; covered <= length_; ++covered) {
      by_coverage_.clear();
      for (size_t previous = last_stack_; previous < partials_.size(); ++previous) extend(uint32_t(previous), covered - 1);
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
  double score_after(const Origin& origin, Span next, Orientation direction) const {
    return origin.score + jump_weight_ * std::abs(next.first - origin.last.second) + origin.forward[direction];
  }

  void extend(uint32_t previous, int covered) {
    const Origin origin = origins_[previous];
    const uint32_t first = moves_of(moves_[partials_[previous].move].coverage);
    for (uint32_t number = first; moves_[number].options; ++number) {
      const Move& move = moves_[number];
      if (std::abs(move.span.first - origin.last.second) > jump_limit_) continue;
      const Orientation direction = orientation(origin.last, move.span);
      const double estimate = score_after(origin, move.span, direction) + move.future + move.options->top_ranked[direction];
      extensions_[covered + move.span.second - move.span.first].push_back({estimate, previous, number, direction});
    }
  }

  void fill(int covered) {
    is_last_ = covered == length_;
    // Estimates leave out </s>, which a negative weight rewards.
    stack_.start(!(is_last_ && has_negative_weight_));
    std::vector<Extension> queue = std::move(extensions_[covered]);
    auto better = [](const Extension& a, const Extension& b) { return a.estimate > b.estimate; };
    auto is_promising = [&](const Extension& each) { return each.estimate >= stack_.discarding_threshold(); };
    // Only the first few need to be in order: they set a threshold that most of the others miss.
    auto begin = queue.begin();
    auto end = queue.end();
    for (size_t batch = settings_.pop_limit; begin != end; batch *= 2) {
      const auto stop = begin + std::min<size_t>(batch, end - begin);
      std::nth_element(begin, stop, end, better);
      std::sort(begin, stop, better);
      for (; begin != stop && is_promising(*begin); ++begin) {
        list_candidates(*begin);
        if (candidates_.size() >= kCandidatesAtOnce) try_candidates();
      }
      try_candidates();
      if (begin != stop) return;
      end = std::partition(begin, end, is_promising);
    }
  }

  // Lists the options that may yet pass the threshold.
  void list_candidates(const Extension& extension) {
    const Partial& previous = partials_[extension.previous];
    const Move& move = moves_[extension.move];
    const Slice<PhraseOptions::Ranked> options = options_.ranked(*move.options, extension.direction);
    const double score = score_after(origins_[extension.previous], move.span, extension.direction);
    const double estimate_without_option = extension.estimate - options[0].estimate;
    for (const PhraseOptions::Ranked& option : options) {
      const double estimate = estimate_without_option + option.estimate;
      if (estimate < stack_.discarding_threshold()) break;
      const double future = is_last_ ? 0 : move.future + option.best_forward;
      const uint64_t state = mix(move.signature + option.forward_key);
      const Contexts::Boundary boundary{previous.context, option.number};
      candidates_.push_back({estimate, score + option.backward, future, state, extension.previous, extension.move, boundary});
      contexts_.expect(boundary);
    }
  }

  void try_candidates() {
    contexts_.join_expected();
    // Most would leave the stack as it is, so they are left out without a branch.
    if (passed_.size() < candidates_.size()) passed_.resize(candidates_.size());
    size_t count = 0;
    for (Candidate& candidate : candidates_) {
      add_models(candidate);
      const bool is_high_enough = candidate.score + candidate.future >= stack_.threshold();
      passed_[count] = &candidate;
      count += is_high_enough & !stack_.is_beaten(candidate.state, candidate.score);
    }
    for (size_t at = 0; at < count; ++at) {
      const Candidate& candidate = *passed_[at];
      const Partial partial{candidate.score, candidate.future, candidate.move, candidate.boundary.option};
      // Each one that is added may raise the thresholds.
      if (candidate.estimate >= stack_.discarding_threshold() && partial.rank() >= stack_.threshold())
        stack_.add(partial, candidate.state, candidate.previous);
    }
    candidates_.clear();
  }

  void add_models(Candidate& candidate) {
    const Contexts::Joined& joined = contexts_.join(candidate.boundary);
    candidate.score += joined.score;
    candidate.state = mix(candidate.state + joined.signature);
    if (is_last_ && scores_end_after(options_.all[candidate.boundary.option].scored.target()))
      candidate.score += contexts_.end_score(contexts_.after(candidate.boundary));
  }

  void store() {
    last_stack_ = partials_.size();
    for (Partial partial : stack_.prune()) {
      const Step& step = stack_.step(partial.first_step);
      partial.context = contexts_.after({partials_[step.previous].context, step.option});
      partials_.push_back(partial);
      origins_.push_back({partial.score, moves_[partial.move].span, options_.all[partial.option].forward});
    }
  }

  // Builds the forest of the hypotheses that lead to the goal, in which those of the last stack are all joined.
  Forest forest() const {
    std::vector<uint32_t> numbers(partials_.size(), kNone);
    for (size_t at = partials_.size(); --at;)
      if (at >= last_stack_ || numbers[at] != kNone)
        for (uint32_t step = partials_[at].first_step; step != kNone; step = stack_.step(step).next)
          numbers[stack_.step(step).previous] = 0;
    numbers[0] = kNone;
    Forest forest;
    for (size_t at = 1; at < partials_.size(); ++at) {
      if (at < last_stack_ && numbers[at] == kNone) continue;
      if (at <= last_stack_) forest.hypotheses.push_back({-HUGE_VAL, kNone});
      numbers[at] = uint32_t(forest.hypotheses.size() - 1);
      Hypothesis& hypothesis = forest.hypotheses.back();
      hypothesis.score = std::max(hypothesis.score, partials_[at].score);
      for (uint32_t step = partials_[at].first_step; step != kNone; step = stack_.step(step).next) {
        const PhraseOption& option = options_.all[stack_.step(step).option];
        forest.arcs.push_back({stack_.step(step).score, option.grammar, option.scored.rule, option.scored.index, option.match,
                               {numbers[stack_.step(step).previous], kNone}, hypothesis.first_arc,
                               uint16_t(option.span.first), uint16_t(option.span.second)});
        hypothesis.first_arc = uint32_t(forest.arcs.size() - 1);
      }
    }
    return forest;
  }

  const SearchSettings& settings_;
  PhraseOptions options_;
  Contexts contexts_;
  const int length_;
  const int jump_limit_;
  const double jump_weight_;
  const bool has_negative_weight_;
  Stack stack_;                    // the one being filled
  bool is_last_ = false;           // whether it covers the whole sentence
  std::vector<Partial> partials_;  // stack after stack, from the empty one
  std::vector<Origin> origins_;    // by hypothesis
  size_t last_stack_ = 0;          // where the latest starts
  std::vector<Move> moves_;
  KeyTable by_coverage_;                            // the first of each one's moves
  std::vector<std::vector<Extension>> extensions_;  // by the stack that they lead to
  std::vector<Candidate> candidates_;
  std::vector<const Candidate*> passed_;  // those of them that may change the stack
};

}  // namespace

Forest search_phrases(RuleScorer& scorer) { return StackSearch(scorer).run(); }

}  // namespace mtfeat
