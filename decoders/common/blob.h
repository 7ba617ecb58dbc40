// Flat arrays in one run of bytes, so that a parsed model or table is used straight from a file.
#pragma once

#include <cstring>
#include <functional>
#include <vector>

#include "common/text.h"

namespace mtfeat {

// Items that something else owns.
template <class T>
struct Slice {
  const T* data = nullptr;
  size_t size = 0;

  const T& operator[](size_t index) const { return data[index]; }
  const T* begin() const { return data; }
  const T* end() const { return data + size; }
};

// Items that were either added one by one, or found in a blob.
template <class T>
class Array : public Slice<T> {
 public:
  Array() = default;
  explicit Array(std::vector<T> items) : own_(std::move(items)) { point(); }
  Array(Array&&) = default;
  Array& operator=(Array&&) = default;

  void push_back(const T& item) { own_.push_back(item), point(); }
  void append(const T* items, size_t count) { own_.insert(own_.end(), items, items + count), point(); }
  void truncate(size_t count) { own_.resize(count), point(); }
  void reserve(size_t count) { own_.reserve(count), point(); }
  T& edit(size_t index) { return own_.at(index); }

 private:
  void point() { this->data = own_.data(), this->size = own_.size(); }

  std::vector<T> own_;
};

// Each array follows its length and starts on a 16-byte boundary.
constexpr size_t kBlobAlignment = 16;

constexpr size_t padded(size_t bytes) { return (bytes + kBlobAlignment - 1) / kBlobAlignment * kBlobAlignment; }

struct BlobWriter {
  std::function<void(View)> write;

  template <class T>
  void operator()(const Slice<T>& items) {
    const uint64_t header[2] = {items.size, 0};
    const size_t bytes = items.size * sizeof(T);
    write({reinterpret_cast<const char*>(header), kBlobAlignment});
    if (bytes) write({reinterpret_cast<const char*>(items.data), bytes});
    write(std::string(padded(bytes) - bytes, '\0'));
  }
};

struct BlobReader {
  View rest;

  template <class T>
  void operator()(Slice<T>& items) {
    uint64_t count = 0;
    if (rest.size() < kBlobAlignment) throw std::invalid_argument("the data is cut off");
    std::memcpy(&count, rest.data(), sizeof count);
    rest.remove_prefix(kBlobAlignment);
    if (count > rest.size() || padded(count * sizeof(T)) > rest.size())
      throw std::invalid_argument("the data is cut off");
    items = {reinterpret_cast<const T*>(rest.data()), count};
    rest.remove_prefix(padded(count * sizeof(T)));
  }
};

// Copies arrays out of a blob, so that they can grow.
struct BlobCopier {
  BlobReader reader;

  template <class T>
  void operator()(Array<T>& items) {
    Slice<T> found;
    reader(found);
    items = Array<T>(std::vector<T>(found.begin(), found.end()));
  }
};

}  // namespace mtfeat
