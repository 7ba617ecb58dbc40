// Flat arrays in one run of bytes, so that a parsed model or grammar is used straight from a file.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mtfeat {

template <class T>
struct Array {
  const T* data = nullptr;
  size_t size = 0;

  const T& operator[](size_t index) const { return data[index]; }
  const T* begin() const { return data; }
  const T* end() const { return data + size; }
};

// Each array follows its length and starts on a 16-byte boundary.
constexpr size_t kBlobAlignment = 16;

constexpr size_t padded(size_t bytes) { return (bytes + kBlobAlignment - 1) / kBlobAlignment * kBlobAlignment; }

class BlobWriter {
 public:
  template <class Container>
  void add(const Container& items) {
    const uint64_t count = items.size();
    const size_t bytes = count * sizeof(typename Container::value_type), start = bytes_.size();
    bytes_.resize(start + kBlobAlignment + padded(bytes));
    std::memcpy(&bytes_[start], &count, sizeof count);
    if (bytes) std::memcpy(&bytes_[start + kBlobAlignment], items.data(), bytes);
  }

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

class BlobReader {
 public:
  explicit BlobReader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  void read(Array<T>& array) {
    uint64_t count = 0;
    if (rest_.size() < kBlobAlignment) throw std::invalid_argument("the data is cut off");
    std::memcpy(&count, rest_.data(), sizeof count);
    rest_.remove_prefix(kBlobAlignment);
    if (count > rest_.size() || padded(count * sizeof(T)) > rest_.size())
      throw std::invalid_argument("the data is cut off");
    array = {reinterpret_cast<const T*>(rest_.data()), count};
    rest_.remove_prefix(padded(count * sizeof(T)));
  }

 private:
  std::string_view rest_;
};

}  // namespace mtfeat
