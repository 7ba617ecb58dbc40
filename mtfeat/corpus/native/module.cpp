// The bindings of mtfeat._corpus: word alignment, extraction and word classes.
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "common/binding.h"
#include "diagonal_model.h"
#include "fertility_model.h"
#include "index_binding.h"
#include "symmetrise.h"
#include "text.h"
#include "word_classes.h"

using namespace corpus;
using mtfeat::Unlocked;
using mtfeat::unlocked;
using mtfeat::to_bytes;
using mtfeat::view;

namespace {

using SparseRows = std::array<mtfeat::Numpy<int64_t>, 3>;  // the rows' starts, the columns and the values

nb::list exchange_words(const SparseRows& following, const SparseRows& preceding, const std::vector<mtfeat::Numpy<int64_t>>& starts,
                        int passes, size_t threads, const nb::callable& after_pass) {
  auto slice = [](const mtfeat::Numpy<int64_t>& array) { return mtfeat::Slice<int64_t>{array.data(), array.size()}; };
  auto neighbours = [&](const SparseRows& rows) { return Neighbours{slice(rows[0]), slice(rows[1]), slice(rows[2])}; };
  auto report = [&] {
    nb::gil_scoped_acquire held;
    after_pass();
  };
  std::vector<Classes> clusterings;
  for (const auto& start : starts) clusterings.push_back(mtfeat::to_vector(start));
  unlocked([&] { corpus::exchange(neighbours(following), neighbours(preceding), clusterings, passes, threads, report); });
  nb::list arrays;
  for (Classes& classes : clusterings) arrays.append(mtfeat::to_numpy<int64_t>(std::move(classes)));
  return arrays;
}

void bind_text(nb::module_& module) {
  module.def("exchange", &exchange_words);
  nb::class_<Text>(module, "Text")
      .def(nb::init<>())
      .def("add", [](Text& text, const nb::bytes& lines) { unlocked([&] { text.add(view(lines)); }); })
      .def_prop_ro("sentences", &Text::sentences);
}

void bind_alignment(nb::module_& module) {
  nb::class_<Alignment>(module, "Alignment")
      .def(nb::init<>())
      .def("add", [](Alignment& alignment, const nb::bytes& lines) {
        return unlocked([&] { return alignment.add(view(lines)); });
      })
      .def_prop_ro("sentences", &Alignment::sentences)
      .def("drop_blank_after", &Alignment::drop_blank_after)
      .def_prop_ro("size", [](const Alignment& alignment) { return alignment.points.size(); });
}

using Rows = std::vector<std::vector<float>>;

// Runs the sampler on one pair's tables, from no links. Tests compare the result with the exact posteriors.
Rows sample_posteriors(const Rows& emissions, const std::vector<float>& jumps,
                       const std::vector<FertilityRatios>& fertility, size_t sweeps) {
  const size_t length = fertility.size();
  if (jumps.size() != 2 * (length + 1) + 1) throw std::invalid_argument("each jump needs a weight");
  std::vector<Partner> partners(emissions.size());
  LinkSampler sampler;
  sampler.start(partners.data(), partners.size(), length, 0);
  for (size_t position = 1; position <= length; ++position) sampler.set_fertility(position, fertility[position - 1]);
  for (size_t word = 0; word < emissions.size(); ++word) {
    if (emissions[word].size() != length + 1) throw std::invalid_argument("each partner needs an emission");
    std::copy(emissions[word].begin(), emissions[word].end(), sampler.emissions(word));
  }
  sampler.estimate_posteriors(JumpWeights(jumps), sweeps);
  Rows posteriors;
  for (size_t word = 0; word < emissions.size(); ++word) {
    posteriors.emplace_back(sampler.posteriors(word), sampler.posteriors(word) + length + 1);
  }
  return posteriors;
}

void bind_aligner(nb::module_& module) {
  nb::class_<DiagonalModel>(module, "DiagonalModel")
      .def(nb::init<const Text&, const Text&>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("parts", &DiagonalModel::parts)
      .def("expect", &DiagonalModel::expect, Unlocked())
      .def("maximise", &DiagonalModel::maximise, Unlocked())
      .def("alignment", &DiagonalModel::alignment, Unlocked());
  nb::class_<FertilityModel>(module, "FertilityModel")
      .def(nb::init<const Text&, const Text&, const DiagonalModel&>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("count", &FertilityModel::count, Unlocked())
      .def("sample", &FertilityModel::sample, Unlocked())
      .def("decode", &FertilityModel::decode, Unlocked())
      .def("alignment", &FertilityModel::alignment, Unlocked());
  module.def("sample_posteriors", &sample_posteriors);
  module.def("symmetrise", &symmetrise, Unlocked());
}

}  // namespace

NB_MODULE(_corpus, module) {
  bind_text(module);
  bind_alignment(module);
  bind_aligner(module);
  bind_index(module);
}
