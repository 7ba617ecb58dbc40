// A sentence's translation options: the phrase pairs of each span, and the future cost of each span.
#pragma once

#include "builtin/rule_scorer.h"

namespace mtfeat {

using ByOrientation = std::array<double, kOrientations>;

struct PhraseOption {
  const Grammar* grammar;
  ScoredRule scored;
  uint32_t match;
  Span span;
  ByOrientation backward{}, forward{};  // the reordering models' weighted scores
  double best_forward = 0;
  uint64_t forward_key = 0;  // equal for equal forward scores

  // The rule's estimate, with the best that the next phrase can make of the forward scores.
  double estimate(int orientation) const { return scored.estimate + backward[orientation] + best_forward; }
};

class PhraseOptions {
 public:
  struct OfSpan {
    uint32_t first = 0;  // in `all`
    uint32_t last = 0;
    double best = -HUGE_VAL;     // of their estimates
    ByOrientation top_ranked{};  // the estimate of the first of `ranked`
  };

  struct Ranked {
    double estimate;
    double backward;  // these three are the option's, which most hypotheses then need not fetch
    double best_forward;
    uint64_t forward_key;
    uint32_t number;  // in `all`
  };

  explicit PhraseOptions(RuleScorer& scorer);

  // Returns the options of the spans from `start`, by length less one. The first is never empty.
  const std::vector<OfSpan>& from(int start) const { return spans_[start]; }
  // `gains` has what each option may add to its estimate, once it has its context.
  void rank(const std::vector<double>& gains);
  // A span's options, the best estimate first.
  Slice<Ranked> ranked(const OfSpan& span, Orientation direction) const {
    return {ranked_[direction].data() + span.first, span.last - span.first};
  }
  // The best estimate of translating a span that ends the sentence, or fits a coverage's window.
  double future(int start, int end) const { return futures_[end][end - start]; }

  std::vector<PhraseOption> all;

 private:
  void look_up(int start);
  void add_reordering(const ReorderingModel& model);
  void summarise();
  void estimate_futures();

  RuleScorer& scorer_;
  const Request& request_;
  const int length_;
  std::vector<std::vector<OfSpan>> spans_;
  std::array<std::vector<Ranked>, kOrientations> ranked_;
  std::vector<std::vector<double>> futures_;
};

}  // namespace mtfeat
