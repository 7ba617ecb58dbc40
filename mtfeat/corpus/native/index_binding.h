// The part of mtfeat._corpus that indexes a corpus, extracts from it and counts in it.
#pragma once

#include "common/binding.h"

namespace corpus {

void bind_index(nb::module_& module);

}  // namespace corpus
