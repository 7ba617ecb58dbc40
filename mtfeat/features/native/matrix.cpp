// Only the layout of a ufunc is needed, and none of NumPy's functions.
#define NPY_NO_DEPRECATED_API NPY_API_VERSION
#define NO_IMPORT_ARRAY
#define NO_IMPORT_UFUNC
#include <nanobind/nanobind.h>
#include <numpy/ndarraytypes.h>
#include <numpy/ufuncobject.h>

#include <stdexcept>
#include <string>

#include "matrix.h"

namespace features {
namespace {

constexpr npy_intp kFloat = sizeof(float);  // NumPy's strides are in bytes

// A ufunc's inner loop for 32-bit floats: https://numpy.org/doc/stable/reference/c-api/generalized-ufuncs.html
struct Loop {
  PyUFuncGenericFunction function;
  void* data;

  void operator()(const float* left, const float* right, float* result, std::initializer_list<npy_intp> dimensions,
                  std::initializer_list<npy_intp> strides) const {
    float* arguments[] = {const_cast<float*>(left), const_cast<float*>(right), result};
    function(reinterpret_cast<char**>(arguments), dimensions.begin(), strides.begin(), data);
  }
};

Loop matmul_loop;
Loop vecdot_loop;
Loop add_loop;

Loop find_loop(const char* name) {
  const nanobind::object found = nanobind::module_::import_("numpy").attr(name);
  const auto* ufunc = reinterpret_cast<const PyUFuncObject*>(found.ptr());
  for (int number = 0; number < ufunc->ntypes; ++number) {
    const char* const types = ufunc->types + number * ufunc->nargs;
    const bool takes_floats = std::count(types, types + ufunc->nargs, NPY_FLOAT) == ufunc->nargs;
    if (takes_floats && ufunc->functions[number]) return {ufunc->functions[number], ufunc->data ? ufunc->data[number] : nullptr};
  }
  throw std::runtime_error(std::string("this version of NumPy does not lend its loop for ") + name);
}

// A factor of a product. Its strides are in bytes.
struct Factor {
  Factor(const Matrix& matrix)
      : data(matrix.data), columns(matrix.columns), row_stride(matrix.columns * kFloat), column_stride(kFloat) {}
  Factor(const Transposed& view)
      : data(view.matrix.data), columns(view.matrix.rows), row_stride(kFloat), column_stride(view.matrix.columns * kFloat) {}

  const float* data;
  npy_intp columns;
  npy_intp row_stride;
  npy_intp column_stride;
};

void multiply_factors(const Factor& left, const Factor& right, const Matrix& product) {
  const npy_intp rows = product.rows;
  const npy_intp columns = product.columns;
  // The loop works on a stack of matrices. So the first dimension is the stack's height, 1, and the first three strides,
  // which would step through the stack, are 0.
  matmul_loop(left.data, right.data, product.data, {1, rows, left.columns, columns},
              {0, 0, 0, left.row_stride, left.column_stride, right.row_stride, right.column_stride, columns * kFloat, kFloat});
}

}  // namespace

void borrow_numpy_loops() {
  matmul_loop = find_loop("matmul");
  vecdot_loop = find_loop("vecdot");
  add_loop = find_loop("add");
}

void multiply(const Matrix& left, const Matrix& right, const Matrix& product) { multiply_factors(left, right, product); }
void multiply(const Transposed& left, const Matrix& right, const Matrix& product) { multiply_factors(left, right, product); }
void multiply(const Matrix& left, const Transposed& right, const Matrix& product) { multiply_factors(left, right, product); }

float sum_of_squares(const float* vector, size_t width) {
  float sum;
  vecdot_loop(vector, vector, &sum, {1, npy_intp(width)}, {0, 0, 0, kFloat, kFloat});
  return sum;
}

void sum_rows(const Matrix& matrix, float* sum) {
  std::copy_n(matrix[0], matrix.columns, sum);
  if (matrix.rows == 1) return;
  for (size_t column = 0; column < matrix.columns; ++column) {
    add_loop(sum + column, matrix[1] + column, sum + column, {npy_intp(matrix.rows - 1)}, {0, npy_intp(matrix.columns) * kFloat, 0});
  }
}

}  // namespace features
