cmake_minimum_required(VERSION 3.18...3.30)
project(mtfeat LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(nanobind CONFIG REQUIRED)

# Tokens, numbers, the vocabulary and the reader of rules, which every module shares.
file(GLOB sources CONFIGURE_DEPENDS decoders/common/*.cpp)
add_library(common STATIC ${sources})
set_target_properties(common PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(common PUBLIC decoders)

# One extension module, mtfeat.<name>, for each folder of C++.
function(add_extension name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  nanobind_add_module(${name} NOMINSIZE ${sources})
  target_link_libraries(${name} PRIVATE common)
  install(TARGETS ${name} LIBRARY DESTINATION mtfeat)
endfunction()

add_extension(_decoder decoders/builtin)
add_extension(_corpus mtfeat/corpus/native)
add_extension(_lm mtfeat/lm/native)
add_extension(_rules mtfeat/rules/native)
add_extension(_metrics mtfeat/metrics/native)
add_extension(_tuning mtfeat/tuning/native)
add_extension(_features mtfeat/features/native)
target_link_libraries(_features PRIVATE Python::NumPy)  # its headers, for the loops that native/matrix.cpp borrows
target_compile_options(_features PRIVATE -fno-trapping-math)  # lets loops with a ReLU be vectorised, and changes no result

# For `mtfeat demo` outside a checkout.
install(DIRECTORY grammars/ DESTINATION mtfeat/example)
