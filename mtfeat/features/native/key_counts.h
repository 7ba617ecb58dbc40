// Counting the distinct keys of a stream. The memory grows with their number, and not with the stream's length.
#pragma once

#include <cstdint>
#include <vector>

#include "common/blob.h"

namespace features {

// A hash table that numbers 64-bit keys in the order in which they first come.
class KeyCounts {
 public:
  // Counts the keys, and returns their numbers.
  std::vector<int32_t> add(mtfeat::Slice<uint64_t> keys) {
    std::vector<int32_t> numbers(keys.size);
    for (size_t at = 0; at < keys.size; ++at) {
      if (at + kLookAhead < keys.size) __builtin_prefetch(&slots_[home(keys[at + kLookAhead])]);
      if (4 * size_ >= 3 * slots_.size()) grow();  // it is three quarters full
      Slot& slot = find(keys[at]);
      if (slot.count == 0) slot = {keys[at], int32_t(size_++), 0};
      ++slot.count;
      numbers[at] = slot.number;
    }
    return numbers;
  }

  size_t size() const { return size_; }
  std::vector<uint64_t> keys() const { return by_number(&Slot::key); }
  std::vector<int32_t> counts() const { return by_number(&Slot::count); }

 private:
  static constexpr size_t kLookAhead = 16;  // keys, for prefetching

  struct Slot {
    uint64_t key;
    int32_t number;
    int32_t count;  // 0 in an empty slot
  };

  // Returns the slot at which linear probing starts, by Fibonacci hashing.
  size_t home(uint64_t key) const { return (key ^ key >> 32) * 0x9e3779b97f4a7c15ull >> (64 - bits_); }

  Slot& find(uint64_t key) {
    size_t at = home(key);
    while (slots_[at].count && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    ++bits_;
    std::vector<Slot> old(size_t{1} << bits_);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.count) find(slot.key) = slot;
    }
  }

  template <class Field>
  std::vector<Field> by_number(Field Slot::*field) const {
    std::vector<Field> fields(size_);
    for (const Slot& slot : slots_) {
      if (slot.count) fields[slot.number] = slot.*field;
    }
    return fields;
  }

  int bits_ = 4;
  std::vector<Slot> slots_ = std::vector<Slot>(size_t{1} << bits_);
  size_t size_ = 0;
};

}  // namespace features
