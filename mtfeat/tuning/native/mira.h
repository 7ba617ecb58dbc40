// One epoch of k-best batch MIRA (Cherry and Foster 2012).
#pragma once

#include <limits>
#include <utility>

#include "lists.h"

namespace mtfeat {

struct MiraState {
  Vector weights;
  Vector total;     // the sum of the weights after each sentence, for averaging
  Sums background;  // the background corpus: decayed counts of the latest translations
  Vector rates;     // each feature's learning rate
  double step;      // the cap on a step, C
  double decay;
};

// BLEU in the context of the background, scaled to be of the order of matched words.
inline double gain(Sums background, const int32_t* counts) {
  add(background, counts);
  return bleu(background) * background[kReferenceLength];
}

inline void mira_update(const List& list, MiraState& state, Vector& scores) {
  list.score(state.weights, scores);
  size_t hope = 0, fear = 0, best = 0;
  double hope_value = -std::numeric_limits<double>::infinity(), fear_value = hope_value;
  double hope_gain = 0, fear_gain = 0;
  for (size_t row = 0; row < list.rows; ++row) {
    const double value = gain(state.background, list.counts_of(row));
    if (scores[row] + value > hope_value) hope = row, hope_value = scores[row] + value, hope_gain = value;
    if (scores[row] - value > fear_value) fear = row, fear_value = scores[row] - value, fear_gain = value;
    if (scores[row] > scores[best]) best = row;
  }
  const auto difference = [&](size_t column) { return list.feature(hope, column) - list.feature(fear, column); };
  const double loss = (hope_gain - fear_gain) - (scores[hope] - scores[fear]);
  double norm = 0;
  for (size_t column = 0; column < list.width; ++column)
    norm += state.rates[list.columns[column]] * difference(column) * difference(column);
  if (loss > 0 && norm > 0) {
    const double step = std::min(state.step, loss / norm);
    for (size_t column = 0; column < list.width; ++column)
      state.weights[list.columns[column]] += step * state.rates[list.columns[column]] * difference(column);
  }
  // The background follows the model's own choices, so that it tells whether they run short.
  for (double& count : state.background) count *= state.decay;
  add(state.background, list.counts_of(best));
}

inline void mira_epoch(const Lists& lists, const std::vector<size_t>& order, MiraState& state) {
  Vector scores;
  for (const size_t sentence : order) {
    mira_update(lists.at(sentence), state, scores);
    for (size_t i = 0; i < state.weights.size(); ++i) state.total[i] += state.weights[i];
  }
}

}  // namespace mtfeat
