// Reading the temporary files of row_file.py.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace features {

inline void read_range(int descriptor, int64_t offset, int64_t size, void* bytes) {
  if (pread(descriptor, bytes, size, offset) != size) {
    throw std::system_error(errno, std::generic_category(), "a temporary file cannot be read");
  }
}

}  // namespace features
