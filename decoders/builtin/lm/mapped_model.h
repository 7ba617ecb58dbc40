// An n-gram model in mtfeat's own layout, used straight from the bytes of its file.
#pragma once

#include "builtin/lm/mapped_layout.h"

namespace mtfeat {

class MappedModel : public LanguageModel {
 public:
  // The bytes outlive the model. Only their start and their end are read now.
  explicit MappedModel(View bytes) {
    if (bytes.size() < sizeof header_) throw std::invalid_argument("it is cut off");
    std::memcpy(&header_, bytes.data(), sizeof header_);
    if (header_.version != kMappedVersion) throw std::invalid_argument("another version of mtfeat made it");
    if (!header_.order || header_.order > kMaxOrder) throw std::invalid_argument("its header is damaged");
    if (header_.homes > bytes.size() || header_.file_size() != bytes.size())
      throw std::invalid_argument("it is cut off or damaged");
    slots_ = reinterpret_cast<const NgramSlot*>(bytes.data() + sizeof header_);
    for (size_t index = header_.slots() - kSlotsAtOnce; index < header_.slots(); ++index)
      if (slots_[index].tag()) throw std::invalid_argument("its end is damaged");
  }

  int order() const override { return int(header_.order); }

  Word word(View text) const override {
    const TablePlace place = TablePlace::seek(word_key(text), slots_, header_.homes);
    return place.is_taken(slots_) ? word_number(slots_[place.index]) : kUnknownWord;
  }

  void prefetch_word(View text) const override { TablePlace::prefetch(word_key(text), slots_, header_.homes); }

  std::unique_ptr<NgramSource> source() const override { return std::make_unique<Source>(slots_, header_.homes); }

 private:
  class Source final : public NgramSource {
   public:
    Source(const NgramSlot* slots, uint64_t homes) : slots_(slots), homes_(homes) {}

    Ngram find(uint64_t suffix, Word word) override {
      const uint64_t key = extend_key(suffix, word);
      prefetch(key);  // so that the wait for a second cache line overlaps with that for the first
      const TablePlace place = TablePlace::seek(key, slots_, homes_);
      if (!place.is_taken(slots_)) return {key, 0, 0};
      const NgramSlot& slot = slots_[place.index];
      return {key | kPresent | (slot.tag() & kTagFlags), slot.log_probability, slot.backoff};
    }

    void prefetch(uint64_t key) const override { TablePlace::prefetch(key, slots_, homes_); }

   private:
    const NgramSlot* slots_;
    uint64_t homes_;
  };

  MappedHeader header_;
  const NgramSlot* slots_;
};

}  // namespace mtfeat
