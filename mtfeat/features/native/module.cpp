// The Python bindings of the features' loops. mtfeat/_features.pyi describes them.
#include <nanobind/stl/vector.h>

#include "common/binding.h"
#include "joint_trainer.h"
#include "key_counts.h"
#include "network_trainer.h"
#include "place_sums.h"
#include "row_file.h"

namespace features {
namespace {

using mtfeat::Numpy;
using mtfeat::to_numpy;
using mtfeat::unlocked;
using Kernels = std::vector<std::vector<int>>;

template <class Number, size_t Dimensions = 2>
using Dense = nb::ndarray<Number, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

template <class Number>
Slice<Number> slice(const Numpy<Number>& array) {
  return {array.data(), array.size()};
}

template <class Number>
Rows<Number> rows(const Dense<Number>& array) {
  return {array.data(), array.shape(0), array.shape(1)};
}

// A trainer keeps views of the arrays in a dict. A copy would not outlive the call, so nothing is converted.
class NamedArrays {
 public:
  explicit NamedArrays(const nb::dict& arrays) : arrays_(arrays) {}

  Slice<int32_t> numbers(const char* name) const { return slice(get<Numpy<int32_t>>(name)); }
  Slice<float> floats(const char* name) const { return slice(get<Numpy<float>>(name)); }
  Indices indices(const char* name) const { return rows(get<Dense<const int32_t>>(name)); }
  Matrix matrix(const char* name) const { return rows(get<Dense<float>>(name)); }

  Layers layers(const Kernels& kernels) const {
    const auto weights = get<Dense<float, 3>>("layers");
    Layers layers;
    for (size_t layer = 0; layer < weights.shape(0); ++layer) {
      layers.push_back({kernels.at(layer), DenseWeights({&weights(layer, 0, 0), weights.shape(1), weights.shape(2)})});
    }
    return layers;
  }

 private:
  template <class Array>
  Array get(const char* name) const {
    return nb::cast<Array>(arrays_[name], false);
  }

  const nb::dict& arrays_;
};

void bind_scoring(nb::module_& module) {
  using Int64s = Numpy<int64_t>;
  module.def("place_sums", [](Dense<const double> table, Int64s symbols, Int64s columns, Int64s rule_starts, Int64s rules,
                              Int64s matches, Int64s match_starts, Int64s positions) {
    const Applications applications{slice(rule_starts), slice(rules), slice(matches), slice(match_starts), slice(positions)};
    return to_numpy<double>(place_sums(rows(table), slice(symbols), slice(columns), applications));
  });

  using Int32s = Numpy<int32_t>;
  module.def("log_partitions", [](const std::vector<Int32s>& arrays, Dense<const float> vectors, Int32s groups,
                                  Dense<const float> states) {
    const LabelsWithParts labels{{slice(arrays.at(0)), slice(arrays.at(1))}, slice(arrays.at(2)), slice(arrays.at(3))};
    return to_numpy<float>(log_partitions(labels, rows(vectors), slice(groups), rows(states)));
  });
}

void read_ranges(int descriptor, Numpy<int64_t> offsets, Numpy<int64_t> sizes, Dense<uint8_t, 1> bytes) {
  uint8_t* next = bytes.data();
  for (size_t range = 0; range < offsets.size(); ++range) {
    if (sizes(range) > bytes.data() + bytes.size() - next) throw std::out_of_range("the ranges do not fit");
    read_range(descriptor, offsets(range), sizes(range), next);
    next += sizes(range);
  }
}

void bind_streaming(nb::module_& module) {
  module.def("read_ranges", [](int descriptor, Numpy<int64_t> offsets, Numpy<int64_t> sizes, Dense<uint8_t, 1> bytes) {
    unlocked([&] { read_ranges(descriptor, offsets, sizes, bytes); });
  });
  nb::class_<KeyCounts>(module, "KeyCounts")
      .def(nb::init<>())
      .def("__len__", &KeyCounts::size)
      .def("add", [](KeyCounts& self, Numpy<uint64_t> keys) { return to_numpy<int32_t>(unlocked([&] { return self.add(slice(keys)); })); })
      .def("keys", [](const KeyCounts& self) { return to_numpy<uint64_t>(unlocked([&] { return self.keys(); })); })
      .def("counts", [](const KeyCounts& self) { return to_numpy<int32_t>(unlocked([&] { return self.counts(); })); });
}

void bind_network_trainer(nb::module_& module) {
  const auto construct = [](NetworkTrainer* self, const nb::dict& weights, const nb::list& input_rows, const Kernels& kernels) {
    borrow_numpy_loops();
    const NamedArrays arrays(weights);
    std::vector<Slice<int32_t>> tables;
    for (nb::handle table : input_rows) tables.push_back(slice(nb::cast<Numpy<int32_t>>(table, false)));
    new (self) NetworkTrainer(tables, arrays.matrix("inputs"), arrays.matrix("topics"), arrays.layers(kernels));
  };
  const auto add_task = [](NetworkTrainer& self, const nb::dict& task) {
    const NamedArrays arrays(task);
    const Labels labels{arrays.numbers("group starts"), arrays.numbers("cumulative counts")};
    self.add_task({labels, arrays.numbers("part starts"), arrays.numbers("parts")}, arrays.numbers("new numbers"),
                  arrays.numbers("groups"), arrays.matrix("embeddings"));
  };
  const auto train = [](NetworkTrainer& self, Numpy<int64_t> batch_starts, Numpy<double> rate_factors, Numpy<int64_t> positions,
                        int text_file, Numpy<float> offsets, size_t threads) {
    const TokenBlock block{slice(batch_starts), slice(rate_factors), slice(positions), slice(offsets), text_file};
    unlocked([&] { self.train(block, threads); });
  };
  nb::class_<NetworkTrainer>(module, "NetworkTrainer")
      .def("__init__", construct, nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("add_task", add_task, nb::keep_alive<1, 2>())
      .def("train", train);
}

JointNetwork joint_network(const NamedArrays& arrays, const Kernels& kernels) {
  return {
      {arrays.indices("source parts"), arrays.floats("source dropout"), {arrays.matrix("source embeddings"), kJointInputAccumulator}},
      {arrays.indices("target parts"), arrays.floats("target dropout"), {arrays.matrix("target embeddings"), kJointInputAccumulator}},
      arrays.layers(kernels),
      DenseWeights(arrays.matrix("source map")),
      DenseWeights(arrays.matrix("history map")),
      DenseWeights(arrays.matrix("distances")),
      DenseWeights(arrays.matrix("position output")),
      Embeddings(arrays.matrix("word outputs"), kJointOutputAccumulator),
      {arrays.numbers("translation starts"), arrays.numbers("cumulative translations")},
      arrays.numbers("translations"),
      {arrays.numbers("jump starts"), arrays.numbers("cumulative jumps")},
  };
}

void bind_joint_trainer(nb::module_& module) {
  const auto construct = [](JointTrainer* self, const nb::dict& arrays, const Kernels& kernels, uint64_t seed) {
    borrow_numpy_loops();
    new (self) JointTrainer(joint_network(NamedArrays(arrays), kernels), seed);
  };
  const auto train = [](JointTrainer& self, Numpy<int64_t> batch_starts, Numpy<double> rate_factors, Numpy<int32_t> source,
                        Numpy<int64_t> source_starts, Dense<const int32_t> target, Numpy<int64_t> target_starts, size_t threads) {
    const SentencePairs pairs{slice(source), slice(source_starts), rows(target), slice(target_starts)};
    unlocked([&] { self.train(pairs, slice(batch_starts), slice(rate_factors), threads); });
  };
  nb::class_<JointTrainer>(module, "JointTrainer")
      .def("__init__", construct, nb::keep_alive<1, 2>())
      .def("train", train);
}

}  // namespace
}  // namespace features

NB_MODULE(_features, module) {
  features::bind_scoring(module);
  features::bind_streaming(module);
  features::bind_network_trainer(module);
  features::bind_joint_trainer(module);
}
