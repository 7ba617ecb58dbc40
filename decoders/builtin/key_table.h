// A set of 64-bit keys with a number for each, emptied in constant time.
//
// Emptying starts a new round, and a slot is in use only if it was filled in the current one. Keys must be hashes
// already, since their low bits choose the slot.
#pragma once

#include "common/vocabulary.h"

namespace mtfeat {

class KeyTable {
 public:
  // The number stored with the key, which is kNone if the key is new.
  uint32_t& operator[](uint64_t key) {
    if (2 * size_ >= slots_.size()) grow();
    size_t index = key & (slots_.size() - 1);
    while (slots_[index].round == round_ && slots_[index].key != key) index = (index + 1) & (slots_.size() - 1);
    if (slots_[index].round != round_) {
      slots_[index] = {key, round_, kNone};
      ++size_;
    }
    return slots_[index].number;
  }

  void clear() {
    ++round_;
    size_ = 0;
  }

 private:
  struct Slot {
    uint64_t key;
    uint32_t round;
    uint32_t number;
  };

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    size_ = 0;
    for (const Slot& slot : old)
      if (slot.round == round_) (*this)[slot.key] = slot.number;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  size_t size_ = 0;
  uint32_t round_ = 1;
};

}  // namespace mtfeat
