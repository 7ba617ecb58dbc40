// mtfeat._lm: the Python binding of the estimation of n-gram models.
#include <nanobind/stl/array.h>
#include <nanobind/stl/vector.h>

#include <system_error>

#include "arpa_writer.h"
#include "common/binding.h"
#include "estimator.h"
#include "mapped_writer.h"

using namespace mtfeat;

namespace {

void raise_os_error(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::system_error& error) {
    errno = error.code().value();
    PyErr_SetFromErrno(PyExc_OSError);
  }
}

void make_block(TextBlock* block, const nb::bytes& lines) {
  unlocked([&] { new (block) TextBlock(view(lines)); });
}

nb::object take_part(ModelWriter& writer, size_t part) {
  return to_numpy<uint8_t>(unlocked([&] { return writer.take(part); }));
}

}  // namespace

NB_MODULE(_lm, module) {
  nb::set_leak_warnings(false);  // a stopped run leaves objects in its threads' frames
  nb::register_exception_translator(raise_os_error);

  nb::class_<Spool>(module, "Spool").def(nb::init<size_t, int>());
  nb::class_<TextBlock>(module, "TextBlock")
      .def("__init__", &make_block)
      .def_prop_ro("lines", [](const TextBlock& block) { return block.counts[kSentenceEnd]; })
      .def_ro("empty_lines", &TextBlock::empty_lines)
      .def_ro("lines_with_symbols", &TextBlock::lines_with_symbols);
  nb::class_<TrainingText>(module, "TrainingText")
      .def(nb::init<Spool&>(), nb::keep_alive<1, 2>())
      .def("add", &TrainingText::add, Unlocked())
      .def("make_room_to_count", &TrainingText::make_room_to_count, Unlocked())
      .def_prop_ro("blocks", [](const TrainingText& text) { return text.blocks.size(); })
      .def_prop_ro("sentences", [](const TrainingText& text) { return text.counts[kSentenceEnd]; })
      .def_prop_ro("words", [](const TrainingText& text) { return text.token_count - text.counts[kSentenceEnd]; });

  nb::class_<Counts::Statistics>(module, "Statistics")
      .def_ro("counts_of_counts", &Counts::Statistics::counts_of_counts)
      .def_ro("kept", &Counts::Statistics::kept);
  nb::class_<Counts>(module, "Counts")
      .def(nb::init<TrainingText&, Thresholds>(), nb::keep_alive<1, 2>())
      .def_prop_ro("bins", &Counts::bins)
      .def("distribute", &Counts::distribute, Unlocked())
      .def("count", &Counts::count, Unlocked())
      .def("finish", &Counts::finish)
      .def_prop_ro("statistics", &Counts::statistics);

  nb::class_<ModelWriter>(module, "ModelWriter")
      .def_prop_ro("parts", [](const ModelWriter& writer) { return writer.bins.size(); })
      .def("prepare", &ModelWriter::prepare, Unlocked())
      .def("take", &take_part);
  nb::class_<ArpaWriter, ModelWriter>(module, "ArpaWriter").def(nb::init<const Counts&>(), nb::keep_alive<1, 2>());
  nb::class_<MappedWriter, ModelWriter>(module, "MappedWriter").def(nb::init<const Counts&>(), nb::keep_alive<1, 2>());
  nb::class_<Estimator>(module, "Estimator")
      .def(nb::init<Counts&, std::vector<Discounts>, ModelWriter&>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 4>())
      .def("estimate", &Estimator::estimate, Unlocked());
}
