// mtfeat._decoder: the Python binding.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unordered_map.h>
#include <nanobind/stl/vector.h>

#include "arpa.h"
#include "external_model.h"
#include "grammar_parser.h"
#include "lm_state.h"
#include "request.h"
#include "text.h"

namespace nb = nanobind;
using namespace mtfeat;

namespace {

using Bytes = nb::ndarray<const uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::string_view view(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

// Hands a container's memory to NumPy without a copy.
template <class Item, class Container>
nb::object to_numpy(Container items) {
  auto* held = new Container(std::move(items));
  nb::capsule owner(held, [](void* p) noexcept { delete static_cast<Container*>(p); });
  return nb::cast(nb::ndarray<nb::numpy, Item, nb::ndim<1>>(held->data(), {held->size()}, owner));
}

template <class Parser>
void bind_parser(nb::class_<Parser>& parser) {
  parser.def("feed", [](Parser& self, const nb::bytes& lines, size_t first_line) {
    const std::string_view text(lines.c_str(), lines.size());
    nb::gil_scoped_release released;
    self.feed(text, first_line);
  });
  parser.def("finish", [](Parser& self) {
    std::string bytes;
    {
      nb::gil_scoped_release released;
      bytes = self.finish();
    }
    return to_numpy<uint8_t>(std::move(bytes));
  });
}

// The log10 probability of each phrase, with no sentence start or end.
std::vector<double> score_phrases(const LanguageModel& model, const std::vector<std::vector<std::string>>& phrases) {
  NgramCache ngrams(model);
  std::vector<double> scores(phrases.size());
  for (size_t i = 0; i < phrases.size(); ++i) {
    LmState<kMaxOrder - 1> state;
    for (const std::string& word : phrases[i]) state.append(ngrams, model.word(word), scores[i]);
  }
  return scores;
}

// Converted once, not once a sentence.
struct WeightTable {
  Weights weights;
};

nb::tuple translate_sentence(const SearchSettings& settings, const WeightTable& table, const LanguageModel& model,
                             std::vector<const WeightedGrammar*> grammars, std::vector<std::string> words, size_t k,
                             bool unique, bool derivation) {
  Translations result;
  {
    nb::gil_scoped_release released;
    result = translate({settings, table.weights, model, std::move(grammars), std::move(words), k, unique, derivation});
  }
  nb::list rules;
  for (const AppliedRule& rule : result.derivation) rules.append(nb::make_tuple(rule.span, rule.gaps, rule.text));
  return nb::make_tuple(result.texts, result.names, to_numpy<double>(std::move(result.features)),
                        to_numpy<double>(std::move(result.scores)), rules);
}

}  // namespace

NB_MODULE(_decoder, m) {
  nb::set_leak_warnings(false);  // a stopped run leaves objects in its threads' frames

  // ParseError(message, line); the line is 0 where no one line is at fault.
  PyObject* parse_error = PyErr_NewException("mtfeat._decoder.ParseError", PyExc_ValueError, nullptr);
  m.attr("ParseError") = nb::handle(parse_error);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const ParseError& error) {
          PyErr_SetObject(static_cast<PyObject*>(type), nb::make_tuple(error.what(), error.line).ptr());
        }
      },
      parse_error);

  nb::class_<LanguageModel>(m, "LanguageModel").def("score_phrases", &score_phrases);
  nb::class_<ArpaModel, LanguageModel>(m, "ArpaModel")
      .def("__init__", [](ArpaModel* self, const Bytes& bytes) { new (self) ArpaModel(view(bytes)); },
           nb::keep_alive<1, 2>());
  nb::class_<ExternalModel, LanguageModel>(m, "ExternalModel")
      .def(nb::init<int, ExternalModel::Knows, ExternalModel::Score>());
  bind_parser(nb::class_<ArpaParser>(m, "ArpaParser").def(nb::init<>()));
  bind_parser(nb::class_<GrammarParser>(m, "GrammarParser")
                  .def(nb::init<const LanguageModel&>(), nb::keep_alive<1, 2>())
                  .def("add_pass_through", &GrammarParser::add_pass_through));

  nb::class_<WeightTable>(m, "Weights").def(nb::init<Weights>());
  nb::class_<WeightedGrammar>(m, "WeightedGrammar")
      .def("__init__",
           [](WeightedGrammar* self, const Bytes& bytes, const WeightTable& table, bool glue) {
             new (self) WeightedGrammar(view(bytes), table.weights, glue);
           },
           nb::keep_alive<1, 2>());
  nb::class_<SearchSettings>(m, "SearchSettings")
      .def(nb::init<std::array<std::string, kBuiltinCount>, std::string, uint32_t, uint32_t, uint32_t>());
  m.def("translate", &translate_sentence);
}
