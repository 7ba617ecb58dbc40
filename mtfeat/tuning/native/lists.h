// The dev set's n-best lists, merged over iterations, as the tuners' loops read them. tuning/pool.py owns the arrays.
#pragma once

#include <vector>

#include "../../metrics/native/bleu.h"
#include "distinct_rows.h"

namespace mtfeat {

using Vector = std::vector<double>;

// One sentence's n-best list. It has columns only for its own features, so sparse ones cost little.
struct List {
  size_t rows;             // the number of hypotheses
  size_t width;            // the number of features
  const int32_t* columns;  // the index in the weight vector of each column
  const double* features;  // column after column, so that scoring is vectorised
  const double* fixed;     // each row's score from the features that are not tuned
  const int32_t* counts;   // BLEU's sufficient statistics, row after row
  DistinctRows distinct_counts{counts, rows, kCounts};  // most hypotheses have the same as another

  double feature(size_t row, size_t column) const { return features[column * rows + row]; }
  const int32_t* counts_of(size_t row) const { return counts + row * kCounts; }

  // Adds to each hypothesis's sum the dot product of its features and the weights.
  void add_dot_products(const Vector& weights, Vector& sums) const {
    for (size_t column = 0; column < width; ++column) {
      const double weight = weights[columns[column]];
      if (weight == 0) continue;
      for (size_t row = 0; row < rows; ++row) sums[row] += weight * feature(row, column);
    }
  }

  // Writes each hypothesis's model score.
  void score(const Vector& weights, Vector& scores) const {
    scores.assign(fixed, fixed + rows);
    add_dot_products(weights, scores);
  }
};

using Lists = std::vector<List>;

// Returns the summed BLEU counts of the hypotheses that these weights rank first.
inline Sums best_counts(const Lists& lists, const Vector& weights) {
  Sums sums{};
  Vector scores;
  for (const List& list : lists) {
    list.score(weights, scores);
    const size_t best = std::max_element(scores.begin(), scores.end()) - scores.begin();
    add(sums, list.counts_of(best));
  }
  return sums;
}

}  // namespace mtfeat
