#include "forward_backward.h"

#include <algorithm>
#include <cstring>

namespace corpus {

namespace {

constexpr float kNegligible = 1e-15f;  // smaller probabilities would lead to denormal numbers, which are slow

using Lanes = float __attribute__((vector_size(16)));
constexpr size_t kLanes = sizeof(Lanes) / sizeof(float);

// Sets `product` to the sum of the matrix's rows, each times its weight. The weights lie `step` apart.
void multiply(const float* weights, size_t step, const Matrix& matrix, float* product) {
  for (size_t block = 0; block < matrix.stride(); block += Matrix::kBlock) {
    Lanes sums[Matrix::kBlock / kLanes] = {};
    for (size_t row = 0; row < matrix.rows(); ++row) {
      const float weight = weights[row * step];
      for (size_t k = 0; k < Matrix::kBlock / kLanes; ++k) {
        Lanes values;
        std::memcpy(&values, matrix[row] + block + k * kLanes, sizeof values);
        sums[k] += weight * values;
      }
    }
    std::memcpy(product + block, sums, sizeof sums);
  }
}

}  // namespace

float Matrix::row_sum(size_t row) const {
  Lanes sums = {};
  for (size_t at = 0; at < stride_; at += kLanes) {
    Lanes values;
    std::memcpy(&values, (*this)[row] + at, sizeof values);
    sums += values;
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void ForwardBackward::run() {
  forward();
  backward();
}

// Leaves the forward probability of each link in `posteriors`.
void ForwardBackward::forward() {
  const size_t words = emissions.rows();
  const size_t positions = emissions.columns();
  const size_t stride = emissions.stride();
  posteriors.reset(words, positions);
  reached_.reset(words + 1, positions);
  scales_.resize(words + 1);
  reached_[0][0] = 1;
  for (size_t j = 0; j < words; ++j) {
    const float* before = reached_[j];
    const float* emission = emissions[j];
    const float unaligned = emission[0];
    float* linked = posteriors[j];
    float* after = reached_[j + 1];
    multiply(before, 1, transitions, linked);
    linked[0] = 0;
    for (size_t i = 0; i < stride; ++i) linked[i] *= emission[i];
    const float scale = 1 / (posteriors.row_sum(j) + unaligned);
    for (size_t i = 0; i < stride; ++i) {
      linked[i] *= scale;
      after[i] = linked[i] + before[i] * (unaligned * scale);
    }
    if (after[0] < kNegligible) after[0] = 0;  // no jump leads back to the start, so this only ever shrinks
    scales_[j] = scale;
  }
  float ending = 0;
  for (size_t i = 0; i < positions; ++i) ending += reached_[words][i] * transitions[i][0];
  scales_[words] = 1 / ending;
}

void ForwardBackward::backward() {
  const size_t words = emissions.rows();
  const size_t positions = emissions.columns();
  const size_t stride = emissions.stride();
  remaining_.reset(words + 1, positions);
  arrivals_.reset(words, positions);
  transposed_.reset(positions, positions);
  for (size_t from = 0; from < positions; ++from) {
    for (size_t to = 0; to < positions; ++to) transposed_[to][from] = transitions[from][to];
    remaining_[words][from] = transitions[from][0] * scales_[words];
  }
  for (size_t j = words; j-- > 0;) {
    const float* after = remaining_[j + 1];
    const float* emission = emissions[j];
    const float scale = scales_[j];
    const float unaligned = emission[0] * scale;
    float* arrival = arrivals_[j];
    float* before = remaining_[j];
    float* posterior = posteriors[j];
    for (size_t i = 0; i < stride; ++i) arrival[i] = emission[i] * scale * after[i];
    arrival[0] = 0;
    multiply(arrival, 1, transposed_, before);
    for (size_t i = 0; i < stride; ++i) {
      before[i] += unaligned * after[i];
      posterior[i] *= after[i];
    }
    posterior[0] = std::max(1 - posteriors.row_sum(j), 0.f);
  }
}

void ForwardBackward::count_transitions() {
  const size_t words = emissions.rows();
  const size_t positions = emissions.columns();
  expected_transitions.reset(positions, positions);
  for (size_t from = 0; from < positions; ++from) {
    float* expected = expected_transitions[from];
    multiply(&reached_[0][from], reached_.stride(), arrivals_, expected);
    expected[0] = reached_[words][from] * scales_[words];
    for (size_t to = 0; to < transitions.stride(); ++to) expected[to] *= transitions[from][to];
  }
}

}  // namespace corpus
