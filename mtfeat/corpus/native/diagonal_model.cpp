// The EM training of IBM Model 2 with a prior that favours the diagonal, as in fast_align.
#include "diagonal_model.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "large_vector.h"

namespace corpus {

namespace {

constexpr float kUnaligned = 0.08f;  // the prior probability that a word comes from none
constexpr float kDirichlet = 0.01f;  // the prior of the translation probabilities
constexpr float kLeastProbability = 1e-20f;  // keeps products clear of denormal numbers, which are slow
constexpr double kLeastTension = 0.1;
constexpr double kMostTension = 14;
constexpr uint32_t kMaxLength = 1000;  // of a sentence; MAX_WORDS in align.py
constexpr uint32_t kPartTokens = 1 << 16;  // in one thread's task

// Variational Bayes passes counts through exp(digamma), which is about x - 1/2 for all but small ones.
float exp_digamma(float x) {
  const float y = x + 1.5f;
  return (y + 1 / (24 * y)) * std::exp(-std::min(1 / x + 1 / (x + 1), 60.f));
}

// Returns where the values for sentences of this length start, in `rising_` and `falling_`.
size_t prior_row(uint32_t length) { return size_t(length) * (length - 1) / 2; }

}  // namespace

DiagonalModel::DiagonalModel(const Text& given, const Text& generated)
    : given_(given), generated_(generated), concordance_(generated),
      sentence_of_(large_vector<uint32_t>(generated.tokens.size())),
      best_given_(large_vector<uint16_t>(generated.tokens.size())), rows_(generated.vocabulary.size()) {
  if (given.sentences() != generated.sentences()) throw std::invalid_argument("the numbers of sentences differ");
  uint32_t longest = 0;
  for (size_t sentence = 0; sentence < given.sentences(); ++sentence) {
    std::fill_n(&sentence_of_[generated.starts[sentence]], generated.length(sentence), sentence);
    longest = std::max({longest, given.length(sentence), generated.length(sentence)});
    if (!given.length(sentence) || longest > kMaxLength) throw std::invalid_argument("a side is empty or too long");
  }
  rising_.resize(prior_row(longest + 1));
  falling_.resize(rising_.size());
  tabulate_prior();
}

void DiagonalModel::tabulate_prior() {
  uint32_t at = 0;
  for (uint32_t length = 1; at < rising_.size(); ++length) {
    for (uint32_t position = 1; position <= length; ++position) {
      rising_[at] = float(std::exp(tension_ * position / length));
      falling_[at] = 1 / rising_[at];
      ++at;
    }
  }
}

std::vector<std::pair<Word, Word>> DiagonalModel::parts() const {
  std::vector<std::pair<Word, Word>> parts;
  Word begin = kFirstWord;
  for (Word end = begin + 1; end <= rows_.size(); ++end) {
    if (end < rows_.size() && concordance_.first[end] - concordance_.first[begin] < kPartTokens) continue;
    parts.emplace_back(begin, end);
    begin = end;
  }
  return parts;
}

// A word's occurrences lie all over the corpus. Their sentences are fetched in three stages, as each leads to the next.
// Unless it is inlined, GCC drops the call as one without effect.
[[gnu::always_inline]] inline void DiagonalModel::prefetch_after(size_t occurrence) const {
  constexpr size_t kStage = 3;  // occurrences
  if (occurrence + 3 * kStage >= concordance_.positions.size()) return;
  const Position* const positions = &concordance_.positions[occurrence];
  __builtin_prefetch(&sentence_of_[positions[3 * kStage]]);
  __builtin_prefetch(&best_given_[positions[3 * kStage]]);
  const uint32_t later = sentence_of_[positions[2 * kStage]];
  __builtin_prefetch(&given_.starts[later]);
  __builtin_prefetch(&generated_.starts[later]);
  const Position* const starts = &given_.starts[sentence_of_[positions[kStage]]];
  __builtin_prefetch(&given_.tokens[starts[0]]);
  __builtin_prefetch(&given_.tokens[starts[0] + (starts[1] - starts[0]) / 2]);
  __builtin_prefetch(&given_.tokens[starts[1] - 1]);
}

// The first pass starts from equal probabilities for all the words that this one is ever paired with.
void DiagonalModel::add_cooccurring(Word word, std::vector<Cell>& cells) {
  std::vector<Count>& counts = rows_[word].counts;
  const auto meet = [&](Word given) {
    if (!std::exchange(cells[given].probability, 1.f)) counts.push_back({given, 0});
  };
  meet(kNoWord);
  for (uint32_t k = concordance_.first[word]; k < concordance_.first[word + 1]; ++k) {
    prefetch_after(k);
    const uint32_t sentence = sentence_of_[concordance_.positions[k]];
    std::for_each_n(&given_.tokens[given_.starts[sentence]], given_.length(sentence), meet);
  }
  counts.shrink_to_fit();
}

void DiagonalModel::expect_token(Position at, std::vector<Cell>& cells, Row& row) {
  const uint32_t sentence = sentence_of_[at];
  const uint32_t length = given_.length(sentence);
  const uint32_t offset = at - generated_.starts[sentence];
  const uint32_t own_length = generated_.length(sentence);
  const Word* words = &given_.tokens[given_.starts[sentence]];
  const float* rising = &rising_[prior_row(length)];
  const float* falling = &falling_[prior_row(length)];
  const float own_rising = rising_[prior_row(own_length) + offset];
  const float own_falling = 1 / own_rising;
  const float step = 1.f / length;
  const float diagonal = float(offset + 1) / own_length;

  float weights[kMaxLength];
  float prior_sum = 0;
  float prior_distance = 0;
  float prior_square = 0;
  float sum = 0;
  float distance_sum = 0;
  float highest = 0;
  uint32_t best = 0;
  for (uint32_t i = 0; i < length; ++i) {
    // The lesser of the two products is exp(-tension × distance), which so needs no call of exp.
    const float prior = std::min(rising[i] * own_falling, falling[i] * own_rising);
    const float distance = std::abs((i + 1) * step - diagonal);
    const float weight = prior * cells[words[i]].probability;
    weights[i] = weight;
    prior_sum += prior;
    prior_distance += prior * distance;
    prior_square += prior * distance * distance;
    sum += weight;
    distance_sum += weight * distance;
    if (weight > highest) {
      highest = weight;
      best = i + 1;
    }
  }
  const float none = cells[kNoWord].probability * prior_sum * kUnaligned / (1 - kUnaligned);
  const float scale = 1 / (sum + none);
  const float mean = prior_distance / prior_sum;
  best_given_[at] = uint16_t(highest > none ? best : 0);
  cells[kNoWord].count += none * scale;
  for (uint32_t i = 0; i < length; ++i) cells[words[i]].count += weights[i] * scale;
  row.excess += (sum * mean - distance_sum) * scale;
  row.variance += sum * scale * (prior_square / prior_sum - mean * mean);
}

void DiagonalModel::expect(Word begin, Word end) {
  if (begin < kFirstWord || end > rows_.size()) throw std::out_of_range("no such words");
  std::vector<Cell> cells(given_.vocabulary.size());
  for (Word word = begin; word < end; ++word) {
    Row& row = rows_[word];
    for (const auto [given, count] : row.counts)
      cells[given].probability = std::max(exp_digamma(count + kDirichlet) * scales_.at(given), kLeastProbability);
    if (row.counts.empty()) add_cooccurring(word, cells);
    row.excess = 0;
    row.variance = 0;
    for (uint32_t k = concordance_.first[word]; k < concordance_.first[word + 1]; ++k) {
      prefetch_after(k);
      expect_token(concordance_.positions[k], cells, row);
    }
    for (Count& count : row.counts) count.value = float(std::exchange(cells[count.given], {}).count);
  }
}

void DiagonalModel::maximise() {
  std::vector<double> totals(given_.vocabulary.size());
  double excess = 0;
  double variance = 0;
  for (const Row& row : rows_) {
    for (const auto [given, count] : row.counts) totals[given] += count + kDirichlet;
    excess += row.excess;
    variance += row.variance;
  }
  scales_.resize(totals.size());
  std::transform(totals.begin(), totals.end(), scales_.begin(),
                 [](double total) { return total ? std::min(1 / exp_digamma(float(total)), 1e20f) : 0; });
  // One step of Newton's method towards the tension at which the prior's mean distance is that of the alignment.
  if (variance > 0) tension_ = std::clamp(tension_ + excess / variance, kLeastTension, kMostTension);
  tabulate_prior();
}

Alignment alignment_of(const Text& generated, const std::vector<uint16_t>& partners, bool swapped) {
  Alignment found;
  make_room(found.points, partners.size());
  for (size_t sentence = 0; sentence < generated.sentences(); ++sentence) {
    for (uint16_t offset = 0; offset < generated.length(sentence); ++offset) {
      if (const uint16_t given = partners[generated.starts[sentence] + offset])
        found.points.push_back(swapped ? Alignment::Point(offset, given - 1) : Alignment::Point(given - 1, offset));
    }
    std::sort(found.points.begin() + found.starts.back(), found.points.end());
    found.starts.push_back(uint32_t(found.points.size()));
  }
  return found;
}

}  // namespace corpus
