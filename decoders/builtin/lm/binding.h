// The Python binding of the n-gram models, and of the ARPA parser.
#pragma once

#include "common/binding.h"

namespace mtfeat {

void bind_language_models(nb::module_& module);

}  // namespace mtfeat
