// Views of the pooled n-best lists.
#pragma once

#include <vector>

#include "../../metrics/native/bleu.h"

namespace mtfeat {

using Vector = std::vector<double>;

// One sentence's hypotheses. It has columns only for its own features, so sparse ones cost little.
struct List {
  size_t rows, width;
  const int32_t* columns;  // the index in the weight vector of each column
  const double* features;  // column after column, so that scoring is vectorised
  const double* fixed;     // each row's score from the features that are not tuned
  const int32_t* counts;   // row after row

  double feature(size_t row, size_t column) const { return features[column * rows + row]; }
  const int32_t* counts_of(size_t row) const { return counts + row * kCounts; }

  void add_products(const Vector& weights, Vector& sums) const {
    for (size_t column = 0; column < width; ++column) {
      const double weight = weights[columns[column]];
      if (weight == 0) continue;
      for (size_t row = 0; row < rows; ++row) sums[row] += weight * feature(row, column);
    }
  }

  void score(const Vector& weights, Vector& scores) const {
    scores.assign(fixed, fixed + rows);
    add_products(weights, scores);
  }
};

using Lists = std::vector<List>;

// The summed counts of the hypotheses that these weights rank first.
inline Sums best_counts(const Lists& lists, const Vector& weights) {
  Sums sums{};
  Vector scores;
  for (const List& list : lists) {
    list.score(weights, scores);
    add(sums, list.counts_of(std::max_element(scores.begin(), scores.end()) - scores.begin()));
  }
  return sums;
}

}  // namespace mtfeat
