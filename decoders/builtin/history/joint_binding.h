// Makes a JointModel from the arrays that JointLM learned.
#pragma once

#include "common/binding.h"

namespace mtfeat {

void bind_joint_model(nb::module_& module);

}  // namespace mtfeat
