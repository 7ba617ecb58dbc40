// Strings numbered from 0, in a form that a blob can hold.
#pragma once

#include "blob.h"

namespace mtfeat {

constexpr uint32_t kNone = UINT32_MAX;

inline uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL;
  return x ^ (x >> 29);
}

inline uint64_t hash_text(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325ULL;
  for (unsigned char c : text) hash = (hash ^ c) * 0x100000001B3ULL;
  return mix(hash);
}

class Vocabulary {
 public:
  void read(BlobReader& blob) { blob.read(text_), blob.read(starts_), blob.read(slots_); }

  size_t size() const { return starts_.size - 1; }
  std::string_view operator[](uint32_t id) const { return {text_.data + starts_[id], starts_[id + 1] - starts_[id]}; }
  uint32_t find(std::string_view word) const { return slots_[slot(word)]; }

 private:
  friend class VocabularyBuilder;

  size_t slot(std::string_view word) const {
    size_t index = hash_text(word) & (slots_.size - 1);
    while (slots_[index] != kNone && (*this)[slots_[index]] != word) index = (index + 1) & (slots_.size - 1);
    return index;
  }

  Array<char> text_;
  Array<uint32_t> starts_, slots_;
};

class VocabularyBuilder {
 public:
  // Valid until the next add.
  Vocabulary view() const {
    Vocabulary words;
    words.text_ = {text_.data(), text_.size()};
    words.starts_ = {starts_.data(), starts_.size()};
    words.slots_ = {slots_.data(), slots_.size()};
    return words;
  }

  uint32_t add(std::string_view word) {
    const size_t slot = view().slot(word);
    if (slots_[slot] != kNone) return slots_[slot];
    if (text_.size() + word.size() >= kNone) throw std::length_error("the vocabulary is over 4 GB");
    const uint32_t id = slots_[slot] = uint32_t(starts_.size() - 1);
    text_ += word;
    starts_.push_back(uint32_t(text_.size()));
    if (2 * starts_.size() > slots_.size()) grow();
    return id;
  }

  void write(BlobWriter& blob) const { blob.add(text_), blob.add(starts_), blob.add(slots_); }

 private:
  void grow() {
    slots_.assign(2 * slots_.size(), kNone);
    const Vocabulary words = view();
    for (uint32_t id = 0; id < words.size(); ++id) slots_[words.slot(words[id])] = id;
  }

  std::string text_;
  std::vector<uint32_t> starts_{0}, slots_ = std::vector<uint32_t>(16, kNone);
};

}  // namespace mtfeat
