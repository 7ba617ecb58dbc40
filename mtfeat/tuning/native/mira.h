// One epoch of k-best batch MIRA (Cherry and Foster 2012).
#pragma once

#include <limits>
#include <utility>

#include "lists.h"

namespace mtfeat {

struct MiraState {
  Vector weights;
  Vector weight_sums;     // summed after each sentence, for averaging
  Sums background;        // the background corpus: decayed counts of the latest translations
  Vector learning_rates;  // one for each feature
  double max_step;        // the paper's C
  double decay;           // of the background's counts, after each sentence
};

// Returns a hypothesis's BLEU within the background corpus, scaled to be of the order of matched words.
inline double gain(Sums background, const int32_t* counts) {
  add(background, counts);
  return bleu(background) * background[kReferenceLength];
}

// The best hypothesis so far for the hope or for the fear.
struct Candidate {
  size_t row = 0;
  double objective = -std::numeric_limits<double>::infinity();
  double gain = 0;
};

// Moves the weights towards the hope (high score, high BLEU) and away from the fear (high score, low BLEU).
inline void mira_update(const List& list, MiraState& state, Vector& scores, Vector& gains) {
  list.score(state.weights, scores);
  gains.clear();
  for (const uint32_t row : list.distinct_counts.firsts) gains.push_back(gain(state.background, list.counts_of(row)));
  Candidate hope;
  Candidate fear;
  size_t best = 0;
  for (size_t row = 0; row < list.rows; ++row) {
    const double row_gain = gains[list.distinct_counts.numbers[row]];
    if (scores[row] + row_gain > hope.objective) hope = {row, scores[row] + row_gain, row_gain};
    if (scores[row] - row_gain > fear.objective) fear = {row, scores[row] - row_gain, row_gain};
    if (scores[row] > scores[best]) best = row;
  }
  const auto difference = [&](size_t column) { return list.feature(hope.row, column) - list.feature(fear.row, column); };
  const auto learning_rate = [&](size_t column) { return state.learning_rates[list.columns[column]]; };
  const double hinge_loss = (hope.gain - fear.gain) - (scores[hope.row] - scores[fear.row]);
  double squared_norm = 0;
  for (size_t column = 0; column < list.width; ++column)
    squared_norm += learning_rate(column) * difference(column) * difference(column);
  if (hinge_loss > 0 && squared_norm > 0) {
    const double step = std::min(state.max_step, hinge_loss / squared_norm);
    for (size_t column = 0; column < list.width; ++column)
      state.weights[list.columns[column]] += step * learning_rate(column) * difference(column);
  }
  // The background follows the model's own choices, so that it tells whether they run short.
  for (double& count : state.background) count *= state.decay;
  add(state.background, list.counts_of(best));
}

inline void mira_epoch(const Lists& lists, const std::vector<size_t>& order, MiraState& state) {
  Vector scores;
  Vector gains;
  for (const size_t sentence : order) {
    mira_update(lists.at(sentence), state, scores, gains);
    for (size_t i = 0; i < state.weights.size(); ++i) state.weight_sums[i] += state.weights[i];
  }
}

}  // namespace mtfeat
