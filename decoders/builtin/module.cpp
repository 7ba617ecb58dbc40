// mtfeat._decoder: the Python binding.
#include <nanobind/stl/array.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unordered_set.h>
#include <nanobind/stl/vector.h>

#include "builtin/history/joint_binding.h"
#include "builtin/history/ngram_model.h"
#include "builtin/history/rescoring.h"
#include "builtin/history/word_values.h"
#include "builtin/lm/binding.h"
#include "builtin/phrase/reordering_lines.h"
#include "builtin/request.h"
#include "common/binding.h"

using namespace mtfeat;

namespace {

nb::tuple translate_sentence(const SearchSettings& settings, const Weights& weights,
                             std::vector<const WeightedGrammar*> grammars, std::vector<std::string> words, size_t k,
                             bool unique, bool derivation) {
  Translations result = unlocked(
      [&] { return translate({settings, weights, std::move(grammars), std::move(words), k, unique, derivation}); });
  nb::list rules;
  for (const AppliedRule& rule : result.applied) rules.append(nb::make_tuple(rule.span, rule.nonterminals, rule.text, rule.index));
  return nb::make_tuple(result.texts, result.names, to_numpy<double>(std::move(result.features)),
                        to_numpy<double>(std::move(result.scores)), rules, result.derivations);
}

// Returns, for each derivation and model, all kMaxValues values. `starts` divides `uses` among the derivations.
nb::object rescore(const HistoryModels& models, const std::vector<std::string>& words,
                   const std::vector<ListedApplication>& applications, const Numpy<int64_t>& uses, const Numpy<int64_t>& starts) {
  return to_numpy<double>(unlocked([&] {
    Scorers scorers;
    for (const HistoryModel* model : models) scorers.add(*model, std::vector<double>(kMaxValues), words);
    Rescorer rescorer(scorers, applications);
    std::vector<double> rows;
    for (size_t at = 0; at + 1 < starts.size(); ++at)
      for (const Values& values : rescorer.score({uses.data() + starts(at), size_t(starts(at + 1) - starts(at))}))
        rows.insert(rows.end(), values.begin(), values.end());
    return rows;
  }));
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

  bind_language_models(m);

  nb::class_<HistoryModel>(m, "HistoryModel");
  nb::class_<NgramModel, HistoryModel>(m, "NgramModel")
      .def(nb::init<const LanguageModel&>(), nb::keep_alive<1, 2>())
      .def(nb::init<const LanguageModel&, NgramModel::Token>(), nb::keep_alive<1, 2>());
  nb::class_<BilingualModel, HistoryModel>(m, "BilingualModel")
      .def(nb::init<const LanguageModel&, BilingualModel::Token>(), nb::keep_alive<1, 2>());
  nb::class_<WordValues, HistoryModel>(m, "WordValues").def(nb::init<WordValues::Value>());
  bind_joint_model(m);

  // Table, RuleList and Column come from mtfeat._rules.
  nb::class_<EstimatedTable>(m, "EstimatedTable")
      .def(nb::init<const Table&, const HistoryModels&>(), nb::keep_alive<1, 2>());
  nb::class_<Grammar>(m, "Grammar")
      .def(nb::init<const EstimatedTable&, const RuleList&, Columns, const TableSettings&>(), nb::keep_alive<1, 2>(),
           nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>(), nb::keep_alive<1, 5>());
  nb::class_<Weights>(m, "Weights").def(nb::init<>()).def("set", &Weights::set);
  nb::class_<WeightedGrammar>(m, "WeightedGrammar")
      .def(nb::init<const Grammar&, const Weights&, bool>(), nb::arg(), nb::arg(), nb::arg("is_for_one_sentence") = false,
           nb::keep_alive<1, 2>());
  using Names = std::vector<std::string>;
  nb::class_<ReorderingLines>(m, "ReorderingLines")
      .def(nb::init<size_t>())
      .def("add", [](ReorderingLines& lines, const nb::bytes& text) { unlocked([&] { lines.add(view(text)); }); });
  nb::class_<ReorderingModel>(m, "ReorderingModel")
      .def(nb::init<const ReorderingLines&, bool, ReorderingModel::ColumnOf, ReorderingModel::ColumnOf, Names, std::vector<double>>(),
           nb::keep_alive<1, 2>(), Unlocked())
      .def(nb::init<const Table&, bool, ReorderingModel::ColumnOf, ReorderingModel::ColumnOf, Names, std::vector<double>>(),
           nb::keep_alive<1, 2>(), Unlocked());

  nb::enum_<TableSettings::Role>(m, "Role")
      .value("RULES", TableSettings::kRules)
      .value("GLUE", TableSettings::kGlue)
      .value("PASS_THROUGH", TableSettings::kPassThrough);
  nb::class_<TableSettings>(m, "TableSettings")
      .def(nb::init<TableSettings::Role, uint32_t, uint32_t, bool, bool, Names, std::string,
                    std::unordered_set<std::string>>());
  nb::class_<ScaledFeature>(m, "ScaledFeature").def(nb::init<std::string, double>());
  nb::class_<ModelFeatures>(m, "ModelFeatures").def(nb::init<const HistoryModel*, std::vector<ScaledFeature>>());
  nb::enum_<SearchSettings::Search>(m, "Search")
      .value("CHART", SearchSettings::kChart)
      .value("MARKED_CHART", SearchSettings::kMarkedChart)
      .value("PHRASES", SearchSettings::kPhrases);
  // The caller keeps the models alive.
  nb::class_<SearchSettings>(m, "SearchSettings")
      .def(nb::init<SearchSettings::Search, std::array<ScaledFeature, kCounts>, std::vector<ModelFeatures>, uint32_t,
                    std::string, bool, std::vector<const ReorderingModel*>, uint32_t, double>());
  m.def("lacks_alignment", [](const Table& table) { return table.rules.size && !table.alignment_points.size; });
  nb::class_<ListedApplication>(m, "ListedApplication")
      .def(nb::init<const Grammar*, uint32_t, Span, std::vector<Span>>(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
  m.def("rescore", &rescore);
  m.def("translate", &translate_sentence);
}
