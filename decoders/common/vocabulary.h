// Strings numbered from 0 in order of first appearance, in a form that a blob can hold.
#pragma once

#include "common/blob.h"

namespace mtfeat {

constexpr uint32_t kNone = UINT32_MAX;

inline uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL;
  return x ^ (x >> 29);
}

inline uint64_t hash_text(View text) {
  uint64_t hash = 0xCBF29CE484222325ULL;
  for (unsigned char c : text) hash = (hash ^ c) * 0x100000001B3ULL;
  return mix(hash);
}

class Vocabulary {
 public:
  size_t size() const { return starts_.size - 1; }
  // The view is valid until the next add.
  View operator[](uint32_t id) const { return {text_.data + starts_[id], starts_[id + 1] - starts_[id]}; }
  uint32_t find(View word) const { return slots_[slot(word)]; }  // kNone if it is not there

  uint32_t add(View word) {
    const size_t at = slot(word);
    return slots_[at] != kNone ? slots_[at] : insert(word, at);
  }

  // Saves or loads the arrays, with a BlobWriter or a BlobReader.
  template <class Blob>
  void transfer(Blob& blob) {
    blob(text_), blob(starts_), blob(slots_);
  }

 private:
  size_t slot(View word) const {
    size_t index = hash_text(word) & (slots_.size - 1);
    while (slots_[index] != kNone && !same_text((*this)[slots_[index]], word)) index = (index + 1) & (slots_.size - 1);
    return index;
  }

  // Most words are known. Keeping this apart lets the compiler inline `add`.
  [[gnu::noinline]] uint32_t insert(View word, size_t at) {
    if (text_.size + word.size() >= kNone) throw std::length_error("the vocabulary is over 4 GB");
    const uint32_t id = uint32_t(size());
    slots_.edit(at) = id;
    text_.append(word.data(), word.size());
    starts_.push_back(uint32_t(text_.size));
    if (2 * starts_.size > slots_.size) grow();
    return id;
  }

  void grow() {
    slots_ = Array<uint32_t>(std::vector<uint32_t>(2 * slots_.size, kNone));
    for (uint32_t id = 0; id < size(); ++id) slots_.edit(slot((*this)[id])) = id;
  }

  Array<char> text_;
  Array<uint32_t> starts_{std::vector<uint32_t>(1)}, slots_{std::vector<uint32_t>(16, kNone)};
};

}  // namespace mtfeat
