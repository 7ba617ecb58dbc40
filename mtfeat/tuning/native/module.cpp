// mtfeat._tuning: the loops that visit every hypothesis.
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
using Block = std::tuple<Numpy<int32_t>, Matrix<const double>, Numpy<double>, Matrix<const int32_t>>;

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// Checks the arrays once, and keeps them alive.
class CheckedLists {
 public:
  CheckedLists(std::vector<Block> blocks, size_t size) : blocks_(std::move(blocks)), size_(size) {
    for (const auto& [columns, features, fixed, counts] : blocks_) {
      const List list{fixed.size(), columns.size(), columns.data(), features.data(), fixed.data(), counts.data()};
      require(list.rows > 0 && features.shape(0) == list.width && features.shape(1) == list.rows &&
                  counts.shape(0) == list.rows && counts.shape(1) == kCounts,
              "a list's arrays differ in shape");
      for (size_t i = 0; i < list.width; ++i)
        require(static_cast<size_t>(list.columns[i]) < size, "a column has no weight");
      lists_.push_back(list);
    }
  }

  template <class... Vectors>
  const Lists& matching(const Vectors&... vectors) const {
    require(((vectors.size() == size_) && ...), "a vector's length is not the number of features");
    return lists_;
  }

 private:
  std::vector<Block> blocks_;
  size_t size_;
  Lists lists_;
};

}  // namespace

NB_MODULE(_tuning, module) {
  nb::class_<MiraState>(module, "MiraState")
      .def(nb::init<Vector, Vector, Sums, Vector, double, double>())
      .def_ro("total", &MiraState::total);

  nb::class_<CheckedLists>(module, "Lists")
      .def(nb::init<std::vector<Block>, size_t>())
      .def(
          "best_counts",
          [](const CheckedLists& self, const Vector& weights) { return best_counts(self.matching(weights), weights); },
          Unlocked())
      .def(
          "mira_epoch",
          [](const CheckedLists& self, const std::vector<size_t>& order, MiraState& state) {
            mira_epoch(self.matching(state.weights, state.total, state.rates), order, state);
          },
          Unlocked())
      .def(
          "line_search",
          [](const CheckedLists& self, const Vector& weights, const Vector& direction, double reach) {
            return line_search(self.matching(weights, direction), weights, direction, reach);
          },
          Unlocked());
}
