// Vectors as long as the corpus, in huge pages where the system has them.
// Such vectors are read at random, and with small pages most of the time goes to TLB misses.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <memory>
#include <new>
#include <vector>

namespace corpus {

// Gives the system advice about the whole huge pages within some memory.
inline void advise(const void* memory, size_t bytes, int advice) {
  constexpr uintptr_t kHugePage = 2 << 20;
  const auto address = reinterpret_cast<uintptr_t>(memory);
  const uintptr_t begin = (address + kHugePage - 1) / kHugePage * kHugePage;
  const uintptr_t end = (address + bytes) / kHugePage * kHugePage;
  if (begin < end) madvise(reinterpret_cast<void*>(begin), end - begin, advice);
}

// Call it before the memory is first written.
inline void ask_for_huge_pages([[maybe_unused]] const void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  advise(memory, bytes, MADV_HUGEPAGE);
#endif
}

// Returns to the system most of some memory that will not be read again.
inline void discard(const void* memory, size_t bytes) { advise(memory, bytes, MADV_DONTNEED); }

// Makes room for so many more items.
template <class Item>
void make_room(std::vector<Item>& items, size_t more) {
  if (items.size() + more <= items.capacity()) return;
  std::vector<Item> larger;
  larger.reserve(2 * items.size() + more);
  ask_for_huge_pages(larger.data(), larger.capacity() * sizeof(Item));
  larger.assign(items.begin(), items.end());
  items.swap(larger);
}

template <class Item>
std::vector<Item> large_vector(size_t size) {
  std::vector<Item> items;
  make_room(items, size);
  items.resize(size);
  return items;
}

constexpr std::align_val_t kCacheLine{64};

struct DeleteAligned {
  void operator()(void* memory) const { ::operator delete(memory, kCacheLine); }
};

template <class Number>
using AlignedArray = std::unique_ptr<Number[], DeleteAligned>;

// It starts at a cache line. The pages that are never written cost nothing.
template <class Number>
AlignedArray<Number> uninitialised_array(size_t size) {
  AlignedArray<Number> numbers(static_cast<Number*>(::operator new(size * sizeof(Number), kCacheLine)));
  ask_for_huge_pages(numbers.get(), size * sizeof(Number));
  return numbers;
}

}  // namespace corpus
