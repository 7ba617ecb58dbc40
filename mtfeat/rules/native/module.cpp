// The Python binding. mtfeat/_rules.pyi describes it.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "match.h"

namespace nb = nanobind;
using namespace mtfeat;

namespace {

using Strings = std::vector<std::string>;
using Unlocked = nb::call_guard<nb::gil_scoped_release>;

// `get` of every item, as a list.
template <class Items, class Get>
nb::list gather(const Items& items, Get get) {
  nb::list values;
  for (const auto& item : items) values.append(get(item));
  return values;
}

void construct(Block* self, const nb::bytes& data, int format, int columns, bool source_factors,
               bool target_factors, const Strings& taken) {
  Text text(data.c_str(), data.size());
  nb::gil_scoped_release unlocked;
  new (self) Block(text, {Format(format), columns, source_factors, target_factors, {taken.begin(), taken.end()}});
}

nb::bytes splice(const Block& block, std::vector<std::tuple<int, bool, nb::list>> given) {
  std::vector<Layer> layers;
  for (auto& [slot, per_rule, texts] : given) {
    layers.push_back({slot, per_rule, {}});
    layers.back().texts.reserve(texts.size());
    for (nb::handle text : texts) layers.back().texts.push_back(nb::cast<Text>(text));  // `given` keeps it alive
  }
  Splice spliced(block, std::move(layers));
  PyObject* raw = PyBytes_FromStringAndSize(nullptr, Py_ssize_t(spliced.size()));
  if (!raw) throw nb::python_error();
  char* out = PyBytes_AsString(raw);
  {
    nb::gil_scoped_release unlocked;
    spliced.write(out);
  }
  return nb::steal<nb::bytes>(raw);
}

nb::tuple places(const Block& block, const Strings& sentence) {
  Places found = find_places(block, sentence);
  return nb::make_tuple(nb::bytes(found.places.data(), found.places.size() * sizeof(Place)), found.unmatched_rules);
}

nb::tuple describe(const Problem& problem) {  // a quotation may stop inside a character, hence bytes
  return nb::make_tuple(problem.line, problem.fatal, nb::bytes(problem.message.data(), problem.message.size()));
}

}  // namespace

NB_MODULE(_rules, module) {
  module.def("is_clean", [](const nb::bytes& data) { return is_clean(Text(data.c_str(), data.size())); });

  nb::class_<Block>(module, "Block")
      .def("__init__", construct, nb::keep_alive<1, 2>())
      .def("__len__", [](const Block& b) { return b.rules.size(); })
      .def_prop_ro("side_count", [](const Block& b) { return b.sides.size(); })
      .def_ro("blank_lines", &Block::blank_lines)
      .def_ro("names", &Block::names)
      .def("problems", [](const Block& b) { return gather(b.problems, describe); })
      .def("sides", [](const Block& b) { return gather(b.sides, [](auto& side) { return side.text; }); })
      .def("side_sizes", [](const Block& b) { return gather(b.sides, [](auto& side) { return side.rules; }); })
      .def("first_rule", [](const Block& b, size_t side) { return b.sides.at(side).first_rule; })
      .def("rules", [](const Block& b) { return gather(b.rules, [](auto& rule) { return rule.text; }); })
      .def("rule_sides", [](const Block& b) { return gather(b.rules, [](auto& rule) { return rule.side; }); })
      .def("rule", [](const Block& b, size_t at) { return nb::make_tuple(b.rules.at(at).line, b.rules.at(at).text); })
      .def("places", places)
      .def("splice", splice);

  nb::class_<Cutter>(module, "Cutter")
      .def(nb::init<const std::vector<Strings>&>())
      .def("add", &Cutter::add, Unlocked())
      .def_ro("held_bytes", &Cutter::held_bytes)
      .def_ro("rules_dealt", &Cutter::rules_dealt)
      .def("take", [](Cutter& cutter, size_t sentence) {
        std::string lines = cutter.take(sentence);
        return nb::bytes(lines.data(), lines.size());
      });
}
