#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include "ngrams.h"
#include "text.h"

namespace nb = nanobind;
using namespace corpus;

namespace {

using Unlocked = nb::call_guard<nb::gil_scoped_release>;

template <class Work>
auto unlocked(Work work) {
  nb::gil_scoped_release release;
  return work();
}

nb::bytes to_bytes(const std::string& text) { return nb::bytes(text.data(), text.size()); }

void bind_text(nb::module_& module) {
  nb::class_<Text>(module, "Text")
      .def(nb::init<>())
      .def("add",
           [](Text& text, const nb::bytes& lines) {
             const std::string_view view(lines.c_str(), lines.size());
             unlocked([&] { text.add(view); });
           })
      .def_prop_ro("sentences", &Text::sentences)
      .def_prop_ro("words", [](const Text& text) { return text.tokens.size() - text.starts.size(); });
}

void bind_ngrams(nb::module_& module) {
  nb::class_<Ngrams>(module, "Ngrams")
      .def(nb::init<const Text&>(), nb::keep_alive<1, 2>())
      .def("count_next_order", &Ngrams::count_next_order, Unlocked())
      .def("adjust_counts", &Ngrams::adjust_counts, Unlocked())
      .def("estimate", &Ngrams::estimate, Unlocked())
      .def("size", &Ngrams::size)
      .def("arpa_lines", [](const Ngrams& ngrams, size_t order, size_t begin, size_t end) {
        return to_bytes(unlocked([&] { return ngrams.arpa_lines(order, begin, end); }));
      });
}

}  // namespace

NB_MODULE(_corpus, module) {
  bind_text(module);
  bind_ngrams(module);
}
