// The weight updates of the networks: AdaGrad for embeddings, and RMSProp for dense layers.
#include "optimisers.h"

namespace features {
namespace {

constexpr size_t kLookAhead = 12;  // embeddings, for prefetching
constexpr int kRmsPropMemory = 100;  // steps, over which the mean square is a moving average
constexpr float kRmsPropEpsilon = 1e-12;

WIDEST_VECTORS void sum_embeddings(const Embeddings& table, const Indices& rows, const Matrix& sums) {
  std::fill_n(sums.data, sums.size(), 0.0f);
  for (size_t token = 0; token < rows.rows; ++token) {
    for (size_t at = token * rows.columns; at < (token + 1) * rows.columns; ++at) {
      if (at + kLookAhead < rows.size()) table.prefetch(rows.data[at + kLookAhead], sums.columns);
      add(sums[token], 1, table.vectors[rows.data[at]], sums.columns);
    }
  }
}

WIDEST_VECTORS void descend_embeddings(Embeddings& table, const Indices& rows, const Matrix& gradient, float rate) {
  for (size_t token = 0; token < rows.rows; ++token) {
    const float square = mean_square(gradient[token], gradient.columns);
    for (size_t at = token * rows.columns; at < (token + 1) * rows.columns; ++at) {
      if (at + kLookAhead < rows.size()) table.prefetch(rows.data[at + kLookAhead], gradient.columns);
      table.descend(rows.data[at], 1, gradient[token], gradient.columns, square, rate);
    }
  }
}

}  // namespace

void Embeddings::sum(const Indices& rows, const Matrix& sums) const { sum_embeddings(*this, rows, sums); }

void Embeddings::descend(const Indices& rows, const Matrix& gradient, float rate) {
  descend_embeddings(*this, rows, gradient, rate);
}

void DenseWeights::descend(const Matrix& gradient, float rate) {
  remembered_steps_ = std::min(remembered_steps_ + 1, kRmsPropMemory);
  const size_t width = weights.columns;
  for (size_t row = 0; row < weights.rows; ++row) {
    float* const direction = gradient[row];
    const float square = sum_of_squares(direction, width) / width;
    mean_squares_[row] += (square - mean_squares_[row]) / remembered_steps_;
    const float step = rate / std::sqrt(mean_squares_[row] + kRmsPropEpsilon);
    // Scaling apart from the subtraction keeps a compiler from fusing the two, which would round differently.
    for (size_t at = 0; at < width; ++at) direction[at] *= step;
    add(weights[row], -1, direction, width);
  }
}

}  // namespace features
