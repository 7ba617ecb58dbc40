// How the networks learn: embeddings by AdaGrad, and dense layers by RMSProp. Both have a step size for each row, and
// change the weights in place.
#pragma once

#include <cmath>

#include "matrix.h"

namespace features {

inline float mean_square(const float* vector, size_t width) { return dot(vector, vector, width) / width; }

class Embeddings {
 public:
  Embeddings(Matrix vectors, float initial_accumulator) : vectors(vectors), accumulators_(vectors.rows, initial_accumulator) {}

  // Sums each token's embeddings. `rows` has a row for each token, with their numbers.
  void sum(const Indices& rows, const Matrix& sums) const;

  // Takes a step on each token's embeddings. `gradient` is that of their sums.
  void descend(const Indices& rows, const Matrix& gradient, float rate);

  // Takes a step on one embedding. Its gradient is `factor` times `direction`, and has the mean square `square`.
  // Here and below the caller gives the width, since it may know it as a constant.
  void descend(size_t row, float factor, const float* direction, size_t width, float square, float rate) {
    accumulators_[row] += square;
    add(vectors[row], -rate * factor / std::sqrt(accumulators_[row]), direction, width);
  }

  [[gnu::always_inline]] void prefetch(size_t row, size_t width) const {
    features::prefetch(vectors[row], width);
    __builtin_prefetch(&accumulators_[row]);
  }

  const Matrix vectors;

 private:
  std::vector<float> accumulators_;
};

class DenseWeights {
 public:
  explicit DenseWeights(Matrix weights) : weights(weights), mean_squares_(weights.rows) {}

  // Takes a step. The gradient is overwritten.
  void descend(const Matrix& gradient, float rate);

  const Matrix weights;

 private:
  std::vector<float> mean_squares_;
  int remembered_steps_ = 0;
};

}  // namespace features
