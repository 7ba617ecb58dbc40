// Matrices of floats, and their products and sums, which call NumPy's own compiled loops.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "builtin/vectors.h"
#include "common/blob.h"

namespace features {

using mtfeat::add;
using mtfeat::dot;
using mtfeat::kLanes;  // a vector's width is a multiple of this
using mtfeat::Slice;

// A view of numbers that are stored row by row.
template <class Number>
struct Rows {
  Number* data = nullptr;
  size_t rows = 0;
  size_t columns = 0;

  Number* operator[](size_t row) const { return data + row * columns; }
  size_t size() const { return rows * columns; }
  Rows slice(size_t begin, size_t end) const { return {(*this)[begin], end - begin, columns}; }
};

using Matrix = Rows<float>;
using Indices = Rows<const int32_t>;

// A matrix with memory of its own, which serves batch after batch.
class Buffer : public Matrix {
 public:
  Buffer() = default;
  Buffer(Buffer&&) = default;
  Buffer& operator=(Buffer&&) = default;

  // The contents are left undefined.
  void resize(size_t new_rows, size_t new_columns) {
    rows = new_rows;
    columns = new_columns;
    if (lines_.size() * kLanes <= size()) lines_.resize(size() / kLanes + 1);
    data = lines_.front().numbers;
  }

  void set_zeros(size_t new_rows, size_t new_columns) {
    resize(new_rows, new_columns);
    std::fill_n(data, size(), 0.0f);
  }

 private:
  struct alignas(64) CacheLine {
    float numbers[kLanes];
  };
  std::vector<CacheLine> lines_;
};

// For short vectors this is quicker than a call of memcpy. `width` is a multiple of kLanes.
inline void copy(const float* from, size_t width, float* to) {
  for (size_t at = 0; at < width; at += kLanes) std::memcpy(to + at, from + at, kLanes * sizeof(float));
}

// GCC drops the call of a function that only prefetches, unless it must be inlined.
[[gnu::always_inline]] inline void prefetch(const float* vector, size_t width) {
  for (size_t at = 0; at < width; at += kLanes) __builtin_prefetch(vector + at);
}

// The functions below run the inner loops of NumPy's matmul, vecdot and add. So they have the speed of its BLAS, round
// exactly as NumPy does, and need no GIL. This finds the loops, and must be called first, with the GIL.
void borrow_numpy_loops();

struct Transposed {
  Matrix matrix;
};

void multiply(const Matrix& left, const Matrix& right, const Matrix& product);
void multiply(const Transposed& left, const Matrix& right, const Matrix& product);
void multiply(const Matrix& left, const Transposed& right, const Matrix& product);

float sum_of_squares(const float* vector, size_t width);
void sum_rows(const Matrix& matrix, float* sum);

}  // namespace features
