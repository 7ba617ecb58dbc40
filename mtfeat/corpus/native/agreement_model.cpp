#include "agreement_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace corpus {

namespace {

constexpr float kUnalignedPrior = 0.2f;  // the probability that a word comes from none
constexpr float kSmoothing = 0.002f;     // added to the count of every pair of words
constexpr float kLeastCount = 0.003f;    // a pair of words with less leaves the table
constexpr float kLeastLink = 1e-4f;      // a link with a lower product of posteriors is not counted
constexpr float kLeastJump = 1e-6f;      // of the weights, relative to the highest
constexpr float kLeastPosterior = 0.3f;  // of a link in the alignment, as the mean of the directions

size_t longest_jump(const Text& source, const Text& target) {
  if (source.sentences() != target.sentences()) throw std::invalid_argument("the numbers of sentences differ");
  uint32_t longest = 0;
  for (size_t sentence = 0; sentence < source.sentences(); ++sentence) {
    longest = std::max({longest, source.length(sentence), target.length(sentence)});
  }
  return longest + 1;  // from the start to the end
}

const Word* words_of(const Text& text, size_t sentence) { return &text.tokens[text.starts[sentence]]; }

// A pair's count includes what the present sentence gave it, so a wrong link of a rare word would confirm itself.
// This takes about half a count off, and nearly all of a small one.
float discounted(float count) { return count * (count + 0.1f) / (count + 0.6f); }

// Links each generated word to the given word with the highest mean posterior, if that is high enough.
void add_best_links(const Matrix& own, const Matrix& other, bool swapped, Alignment& alignment) {
  for (size_t generated = 0; generated < own.rows(); ++generated) {
    float highest = kLeastPosterior;
    std::optional<size_t> best;
    for (size_t given = 0; given < other.rows(); ++given) {
      const float posterior = (own[generated][given + 1] + other[given][generated + 1]) / 2;
      if (posterior > highest) {
        highest = posterior;
        best = given;
      }
    }
    if (best) alignment.points.emplace_back(swapped ? generated : *best, swapped ? *best : generated);
  }
  std::sort(alignment.points.begin() + alignment.starts.back(), alignment.points.end());
  alignment.starts.push_back(uint32_t(alignment.points.size()));
}

}  // namespace

AgreementModel::Direction::Direction(const Text& given, const Text& generated, size_t longest)
    : given(given), generated(generated), unaligned(generated.vocabulary.size()), jumps(2 * longest + 1),
      unaligned_counts(unaligned.size()), jumps_taken(jumps.size()), jumps_offered(jumps.size()) {
  // At first, a word is unaligned as often as it occurs, and the likeliest jump is to the next word.
  for (const Word word : generated.tokens) unaligned_counts[word] += word != kBoundary;
  for (size_t jump = 0; jump < jumps.size(); ++jump) jumps[jump] = 1 / (1 + std::abs(float(jump) - (longest + 1)));
  maximise();
}

void AgreementModel::Direction::add(const DirectionCounts& counts, size_t begin) {
  const Word* words = words_of(generated, begin);
  for (size_t at = 0; at < counts.unaligned.size(); ++at) unaligned_counts[words[at]] += counts.unaligned[at];
  for (size_t jump = 0; jump < jumps.size(); ++jump) {
    jumps_taken[jump] += counts.taken.at(jump);
    jumps_offered[jump] += counts.offered.at(jump);
  }
}

void AgreementModel::Direction::maximise() {
  const double total =
      std::accumulate(unaligned_counts.begin(), unaligned_counts.end(), double(kSmoothing) * unaligned.size());
  for (size_t word = 0; word < unaligned.size(); ++word) {
    unaligned[word] = float(kUnalignedPrior * (std::exchange(unaligned_counts[word], 0) + kSmoothing) / total);
  }
  // Few positions offer a long jump, so a weight is not the jump's share of the counts. This is the
  // minorise-maximise step for a choice among unequal sets. One more count keeps an unseen jump at its weight.
  for (size_t jump = 0; jump < jumps.size(); ++jump) {
    const double taken = std::exchange(jumps_taken[jump], 0);
    const double offered = std::exchange(jumps_offered[jump], 0);
    jumps[jump] = float((taken + 1) / (offered + 1 / jumps[jump]));
  }
  const float highest = *std::max_element(jumps.begin(), jumps.end());
  for (float& weight : jumps) weight = std::max(weight / highest, kLeastJump);
}

AgreementModel::AgreementModel(const Text& source, const Text& target, const LinkCounts& forward,
                               const LinkCounts& reverse)
    : source_(source), target_(target), longest_(longest_jump(source, target)),
      directions_{Direction(source, target, longest_), Direction(target, source, longest_)} {
  std::vector<LinkCount> pairs;
  for (const LinkCounts* counts : {&forward, &reverse}) {
    for (const LinkCount& pair : counts->above(0)) pairs.push_back({pair.source, pair.target, pair.count / 2});
  }
  pairs = LinkCounts(pairs, source.vocabulary.size()).above(0);  // now each is listed once
  set_counts(pairs);
}

void AgreementModel::set_counts(const std::vector<LinkCount>& pairs) {
  std::array<std::vector<double>, 2> totals;
  totals[0].resize(source_.vocabulary.size());
  totals[1].resize(target_.vocabulary.size());
  for (const LinkCount& pair : pairs) {
    totals[0][pair.source] += pair.count;
    totals[1][pair.target] += pair.count;
  }
  for (size_t side = 0; side < 2; ++side) {
    Direction& direction = directions_[side];
    const double added = double(kSmoothing) * direction.generated.vocabulary.size();
    direction.scales.clear();
    for (const double total : totals[side]) direction.scales.push_back(float(1 / (total + added)));
  }
  counts_ = LinkCounts(pairs, source_.vocabulary.size());
  next_counts_ = counts_;
  next_counts_.set_to_zero();
}

void AgreementModel::set_emissions(size_t sentence, Passes& passes) const {
  const Word* sources = words_of(source_, sentence);
  const Word* targets = words_of(target_, sentence);
  const size_t source_length = source_.length(sentence);
  const size_t target_length = target_.length(sentence);
  Matrix& of_targets = passes[0].emissions;
  Matrix& of_sources = passes[1].emissions;
  of_targets.reset(target_length, source_length + 1);
  of_sources.reset(source_length, target_length + 1);
  for (size_t i = 0; i < source_length; ++i) {
    float* row = of_sources[i] + 1;
    for (size_t j = 0; j < target_length; ++j) {
      counts_.prefetch(sources[i + 1], targets[j]);  // a boundary follows the last word
      row[j] = counts_.get(sources[i], targets[j]);
    }
    for (size_t j = 0; j < target_length; ++j) row[j] = discounted(row[j]) + kSmoothing;
    const float source_scale = directions_[0].scales[sources[i]];
    for (size_t j = 0; j < target_length; ++j) {
      of_targets[j][i + 1] = row[j] * source_scale;
      row[j] *= directions_[1].scales[targets[j]];
    }
    of_sources[i][0] = directions_[1].unaligned[sources[i]];
  }
  for (size_t j = 0; j < target_length; ++j) of_targets[j][0] = directions_[0].unaligned[targets[j]];
}

void AgreementModel::set_transitions(const Direction& direction, size_t length, Matrix& transitions) const {
  transitions.reset(length + 1, length + 1);
  const float* from_start = &direction.jumps[longest_];
  double total = std::accumulate(from_start + 1, from_start + length + 2, 0.0);
  for (size_t from = 0; from <= length; ++from) {
    const float* weights = from_start - from;
    const float scale = float((1 - kUnalignedPrior) / total);
    float* row = transitions[from];
    for (size_t to = 1; to <= length; ++to) row[to] = weights[to] * scale;
    row[0] = weights[length + 1] * scale;
    total += double(weights[0]) - weights[length + 1];
  }
}

void AgreementModel::infer(size_t sentence, Passes& passes) const {
  set_emissions(sentence, passes);
  for (size_t side = 0; side < 2; ++side) {
    const Direction& direction = directions_[side];
    set_transitions(direction, direction.given.length(sentence), passes[side].transitions);
    passes[side].run();
  }
}

void AgreementModel::count_jumps(const Direction& direction, const ForwardBackward& pass,
                                 DirectionCounts& counts) const {
  const size_t end = pass.transitions.rows();
  for (size_t from = 0; from < end; ++from) {
    const size_t first = longest_ - from;  // the jump that would lead to position 0
    const float* expected = pass.expected_transitions[from];
    float* taken = &counts.taken[first];
    float* offered = &counts.offered[first];
    for (size_t to = 1; to < end; ++to) taken[to] += expected[to];
    taken[end] += expected[0];
    const float chance_per_weight = pass.transitions[from][0] / direction.jumps[first + end] / (1 - kUnalignedPrior);
    const float offers = pass.expected_transitions.row_sum(from) * chance_per_weight;
    for (size_t to = 1; to <= end; ++to) offered[to] += offers;
  }
}

// What the two directions do not agree on counts as unaligned.
void AgreementModel::count_links(size_t sentence, const Passes& passes, Counts& counts) const {
  const Word* sources = words_of(source_, sentence);
  const Word* targets = words_of(target_, sentence);
  const size_t source_length = source_.length(sentence);
  const size_t target_length = target_.length(sentence);
  const auto append = [](std::vector<float>& unaligned, size_t length) {
    unaligned.insert(unaligned.end(), length, 1);
    unaligned.push_back(0);  // for the boundary
    return &unaligned.back() - length;
  };
  float* unaligned_targets = append(counts.directions[0].unaligned, target_length);
  float* unaligned_sources = append(counts.directions[1].unaligned, source_length);
  for (size_t i = 0; i < source_length; ++i) {
    for (size_t j = 0; j < target_length; ++j) {
      const float agreed = passes[0].posteriors[j][i + 1] * passes[1].posteriors[i][j + 1];
      if (agreed < kLeastLink) continue;
      counts.links.push_back({sources[i], targets[j], agreed});
      unaligned_sources[i] = std::max(unaligned_sources[i] - agreed, 0.f);
      unaligned_targets[j] = std::max(unaligned_targets[j] - agreed, 0.f);
    }
  }
}

AgreementModel::Counts AgreementModel::expect(size_t begin, size_t end) const {
  if (begin >= source_.sentences()) throw std::out_of_range("no such sentence");
  Counts counts{begin, {}, {}};
  for (DirectionCounts& direction : counts.directions) {
    direction.taken.resize(2 * longest_ + 1);
    direction.offered.resize(2 * longest_ + 1);
  }
  Passes passes;
  for (size_t sentence = begin; sentence < std::min(end, source_.sentences()); ++sentence) {
    infer(sentence, passes);
    count_links(sentence, passes, counts);
    for (size_t side = 0; side < 2; ++side) {
      passes[side].count_transitions();
      count_jumps(directions_[side], passes[side], counts.directions[side]);
    }
  }
  return counts;
}

void AgreementModel::add(const Counts& counts) {
  constexpr size_t kAhead = 16;
  for (size_t at = 0; at < counts.links.size(); ++at) {
    const LinkCount& later = counts.links[std::min(at + kAhead, counts.links.size() - 1)];
    next_counts_.prefetch(later.source, later.target);
    next_counts_.add(counts.links[at]);
  }
  for (size_t side = 0; side < 2; ++side) directions_[side].add(counts.directions[side], counts.begin);
}

void AgreementModel::maximise() {
  set_counts(next_counts_.above(kLeastCount));
  for (Direction& direction : directions_) direction.maximise();
}

std::pair<Alignment, Alignment> AgreementModel::align(size_t begin, size_t end) const {
  Alignment forward;
  Alignment reverse;
  Passes passes;
  for (size_t sentence = begin; sentence < std::min(end, source_.sentences()); ++sentence) {
    infer(sentence, passes);
    add_best_links(passes[0].posteriors, passes[1].posteriors, false, forward);
    add_best_links(passes[1].posteriors, passes[0].posteriors, true, reverse);
  }
  return {std::move(forward), std::move(reverse)};
}

}  // namespace corpus
