// What the Python bindings share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include "common/blob.h"

namespace nb = nanobind;

namespace mtfeat {

// A guard for long work, which releases the GIL.
// ISA-L leaves the upper halves of the AVX registers in use, which on
// Intel's processors halves the speed of all later floating-point code in its thread, until they are cleared.
struct LongWork {
  LongWork() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) __asm__ volatile("vzeroupper");
#endif
  }

  nb::gil_scoped_release released;
};

using Unlocked = nb::call_guard<LongWork>;

template <class Work>
auto unlocked(Work work) {
  LongWork started;
  return work();
}

template <class Item>
using Numpy = nb::ndarray<const Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

inline View view(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline View view(const Numpy<uint8_t>& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline nb::bytes to_bytes(View text) { return nb::bytes(text.data(), text.size()); }

template <class Item>
std::vector<Item> to_vector(const Numpy<Item>& items) {
  return {items.data(), items.data() + items.size()};
}

// Hands a container's memory to NumPy without a copy.
template <class Item, class Container>
nb::object to_numpy(Container items) {
  auto* held = new Container(std::move(items));
  nb::capsule owner(held, [](void* p) noexcept { delete static_cast<Container*>(p); });
  return nb::cast(nb::ndarray<nb::numpy, Item, nb::ndim<1>>(held->data(), {held->size()}, owner));
}

}  // namespace mtfeat
