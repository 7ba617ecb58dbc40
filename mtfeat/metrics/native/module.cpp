// mtfeat._metrics: the loops that visit every word of every hypothesis.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <stdexcept>

#include "bleu.h"
#include "common/binding.h"
#include "edit_distance.h"

using namespace mtfeat;

namespace {

// Fills a row of `counts` for each hypothesis of one sentence, whose references are `texts`.
void count_bleu(const std::vector<View>& hypotheses, const std::vector<View>& texts,
                nb::ndarray<int32_t, nb::shape<-1, kCounts>, nb::c_contig, nb::device::cpu> counts) {
  if (texts.empty() || counts.shape(0) != hypotheses.size())
    throw std::invalid_argument("there must be a reference, and a row of counts for each hypothesis");
  nb::gil_scoped_release unlocked;
  References references(texts);
  for (size_t row = 0; row < hypotheses.size(); ++row)
    references.count(hypotheses[row], counts.data() + row * kCounts);
}

}  // namespace

NB_MODULE(_metrics, module) {
  module.def("count_bleu", &count_bleu, nb::arg("hypotheses"), nb::arg("references"), nb::arg("out").noconvert());
  module.def("edit_distance", &edit_distance);
}
