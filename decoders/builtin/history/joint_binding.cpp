// Checks the arrays that JointLM learned, and hands them to a JointModel.
#include "builtin/history/joint_binding.h"

#include <nanobind/stl/function.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "builtin/history/joint_model.h"

namespace mtfeat {
namespace {

// A copy would not outlive the call, so nothing is converted.
template <class Number, size_t Dimensions>
auto array(const nb::dict& learned, const char* name) {
  return nb::cast<nb::ndarray<const Number, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>>(learned[name], false);
}

template <class Number>
Slice<Number> slice(const nb::dict& learned, const char* name) {
  const auto found = array<Number, 1>(learned, name);
  return {found.data(), found.size()};
}

template <class Number>
Matrix<Number> matrix(const nb::dict& learned, const char* name) {
  const auto found = array<Number, 2>(learned, name);
  return {found.data(), found.shape(0), found.shape(1)};
}

using Number = std::function<Word(View)>;

void construct(JointModel* self, const nb::dict& learned, Number source_number, Number target_number,
               std::vector<std::vector<int>> kernels) {
  JointWeights weights;
  weights.source.number = std::move(source_number);
  weights.source.parts = matrix<int32_t>(learned, "source parts");
  weights.source.embeddings = matrix<float>(learned, "source embeddings");
  weights.target.number = std::move(target_number);
  weights.target.parts = matrix<int32_t>(learned, "target parts");
  weights.target.embeddings = matrix<float>(learned, "target embeddings");

  weights.kernels = std::move(kernels);
  const auto layers = array<float, 3>(learned, "layers");
  for (size_t layer = 0; layer < layers.shape(0); ++layer)
    weights.layers.push_back({&layers(layer, 0, 0), layers.shape(1), layers.shape(2)});
  weights.source_map = matrix<float>(learned, "source map");
  weights.history_map = matrix<float>(learned, "history map");
  weights.distances = matrix<float>(learned, "distances");
  weights.word_outputs = matrix<float>(learned, "word outputs");
  weights.position_output = slice<float>(learned, "position output").data;

  weights.translation_starts = slice<int32_t>(learned, "translation starts").data;
  weights.translations = slice<int32_t>(learned, "translations").data;
  weights.translation_priors = slice<float>(learned, "translation priors").data;
  weights.unseen_priors = slice<float>(learned, "unseen priors").data;
  weights.jump_priors = slice<float>(learned, "jump priors");
  new (self) JointModel(std::move(weights));
}

}  // namespace

void bind_joint_model(nb::module_& module) {
  nb::class_<JointModel, HistoryModel>(module, "JointModel").def("__init__", &construct, nb::keep_alive<1, 2>());
}

}  // namespace mtfeat
