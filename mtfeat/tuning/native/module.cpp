// The Python module mtfeat._tuning: the inner loops of MERT and MIRA, which visit every hypothesis.
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "common/binding.h"
#include "line_search.h"
#include "mira.h"

using namespace mtfeat;

namespace {

template <class T>
using Matrix = nb::ndarray<T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
// A list's weight indices, its features (a row for each feature), its fixed scores and its BLEU counts.
using ListArrays = std::tuple<Numpy<int32_t>, Matrix<const double>, Numpy<double>, Matrix<const int32_t>>;

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// The n-best lists that Python hands over. It checks their arrays' shapes once, and keeps the arrays alive.
class CheckedLists {
 public:
  CheckedLists(std::vector<ListArrays> arrays, size_t feature_count)
      : arrays_(std::move(arrays)), feature_count_(feature_count) {
    for (const auto& [columns, features, fixed, counts] : arrays_) {
      const size_t rows = fixed.size();
      const size_t width = columns.size();
      require(rows > 0 && features.shape(0) == width && features.shape(1) == rows && counts.shape(0) == rows &&
                  counts.shape(1) == kCounts,
              "a list's arrays differ in shape");
      for (size_t i = 0; i < width; ++i) require(static_cast<size_t>(columns(i)) < feature_count, "a column has no weight");
      lists_.push_back({rows, width, columns.data(), features.data(), fixed.data(), counts.data()});
    }
  }

  // Returns the lists, after checking that each of these vectors has a value for every feature.
  template <class... Vectors>
  const Lists& checked_for(const Vectors&... vectors) const {
    require(((vectors.size() == feature_count_) && ...), "a vector's length is not the number of features");
    return lists_;
  }

 private:
  std::vector<ListArrays> arrays_;
  size_t feature_count_;
  Lists lists_;
};

// Returns the index of the first occurrence of each distinct row, in order. Rows are compared by their bytes.
nb::object first_of_equal_rows(Matrix<const float> table) {
  return to_numpy<uint32_t>(DistinctRows(table.data(), table.shape(0), table.shape(1)).firsts);
}

}  // namespace

NB_MODULE(_tuning, module) {
  module.def("first_of_equal_rows", &first_of_equal_rows);

  nb::class_<MiraState>(module, "MiraState")
      .def(nb::init<Vector, Vector, Sums, Vector, double, double>())
      .def_ro("weight_sums", &MiraState::weight_sums);

  nb::class_<CheckedLists>(module, "Lists")
      .def(nb::init<std::vector<ListArrays>, size_t>())
      .def(
          "best_counts",
          [](const CheckedLists& self, const Vector& weights) { return best_counts(self.checked_for(weights), weights); },
          Unlocked())
      .def(
          "mira_epoch",
          [](const CheckedLists& self, const std::vector<size_t>& order, MiraState& state) {
            mira_epoch(self.checked_for(state.weights, state.weight_sums, state.learning_rates), order, state);
          },
          Unlocked())
      .def(
          "line_search",
          [](const CheckedLists& self, const Vector& weights, const Vector& direction, double max_step) {
            return line_search(self.checked_for(weights, direction), weights, direction, max_step);
          },
          Unlocked());
}
