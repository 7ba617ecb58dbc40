// Makes the n-gram models and the ARPA parser available to Python.
#include "builtin/lm/binding.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "builtin/lm/arpa.h"
#include "builtin/lm/kenlm/binary.h"
#include "builtin/lm/lm_state.h"
#include "builtin/lm/mapped_model.h"

namespace mtfeat {
namespace {

// The log10 probability of each phrase, with no sentence start or end.
std::vector<double> score_phrases(const LanguageModel& model, const std::vector<std::vector<std::string>>& phrases) {
  NgramCache ngrams(model);
  std::vector<double> scores(phrases.size());
  for (size_t i = 0; i < phrases.size(); ++i) {
    LmState<kLongestContext> state;
    for (const std::string& word : phrases[i]) state.append(ngrams, model.word(word), scores[i]);
  }
  return scores;
}

bool knows(const LanguageModel& model, View word) { return model.word(word) != kUnknownWord; }

std::unique_ptr<LanguageModel> open_mapped(const Numpy<uint8_t>& bytes) {
  return std::make_unique<MappedModel>(view(bytes));
}

std::unique_ptr<LanguageModel> open_kenlm(const Numpy<uint8_t>& bytes) { return kenlm::open(view(bytes)); }

std::vector<ArpaBatch> split(ArpaParser& parser, const nb::bytes& lines, size_t first_line) {
  return unlocked([&] { return parser.split(view(lines), first_line); });
}

auto finish(const ArpaParser& parser) {
  const View bytes = parser.finish();
  return nb::ndarray<nb::numpy, const uint8_t, nb::ndim<1>>(bytes.data(), {bytes.size()}, nb::find(&parser));
}

}  // namespace

void bind_language_models(nb::module_& module) {
  module.attr("MAPPED_VERSION") = kMappedVersion;
  nb::class_<LanguageModel>(module, "LanguageModel").def("score_phrases", &score_phrases).def("__contains__", &knows);
  module.def("open_mapped", &open_mapped, nb::keep_alive<0, 1>());
  module.def("open_kenlm", &open_kenlm, nb::keep_alive<0, 1>());

  nb::exception<TableFull>(module, "TableFull");
  nb::class_<ArpaBatch>(module, "ArpaBatch");
  nb::class_<ArpaParser>(module, "ArpaParser")
      .def(nb::init<double, uint64_t>())
      .def("split", &split)
      .def("parse", &ArpaParser::parse, Unlocked())
      .def("add", &ArpaParser::add, Unlocked())
      .def_prop_ro("promised", &ArpaParser::promised)
      .def("finish", &finish);
}

}  // namespace mtfeat
