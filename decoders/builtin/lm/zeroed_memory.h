// A large run of zero bytes, which takes memory only as it is used.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace mtfeat {

class ZeroedMemory {
 public:
  explicit ZeroedMemory(size_t size) : size_(size) {
    data_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data_ == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    madvise(data_, size, MADV_HUGEPAGE);  // with small pages, most random accesses would miss the TLB
#endif
  }
  ZeroedMemory(const ZeroedMemory&) = delete;
  ZeroedMemory& operator=(const ZeroedMemory&) = delete;
  ~ZeroedMemory() { munmap(data_, size_); }

  char* data() const { return static_cast<char*>(data_); }
  size_t size() const { return size_; }

 private:
  void* data_;
  size_t size_;
};

}  // namespace mtfeat
