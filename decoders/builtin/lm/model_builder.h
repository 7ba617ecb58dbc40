// Builds a mapped model in memory, from n-grams that come shortest first, as an ARPA file's do.
#pragma once

#include <utility>

#include "builtin/lm/mapped_layout.h"
#include "builtin/lm/zeroed_memory.h"

namespace mtfeat {

// There are more entries than the table was made for. It cannot grow, since it does not keep whole keys.
struct TableFull : std::runtime_error {
  TableFull() : std::runtime_error("the table is full") {}
};

class ModelBuilder {
 public:
  static constexpr float kMissingUnknown = -100;  // KenLM's value for a model without <unk>

  explicit ModelBuilder(const MappedHeader& header)
      : header_(header),
        memory_(header_.file_size()),
        slots_(reinterpret_cast<NgramSlot*>(memory_.data() + sizeof header_)),
        room_(header_.homes - header_.homes / 16 + kDistanceLimit / 2) {
    std::memcpy(memory_.data(), &header_, sizeof header_);
  }

  // The whole of the model's file.
  View bytes() const { return {memory_.data(), memory_.size()}; }

  void add_word(View spelling, Word number) {
    const Ngram entry = word_entry(spelling, number);
    claim(entry.key).log_probability = entry.log_probability;
  }

  // An n-gram that comes twice keeps its later values.
  void add_ngram(const Word* words, int size, float log_probability, float backoff) {
    if (size > 1) {
      require(words + 1, size - 1).add_flags(kExtendsLeft);
      mark_context(words, size - 1);
    }
    NgramSlot& slot = claim(ngram_key(words, size));
    slot.log_probability = log_probability;
    slot.backoff = backoff;
    if (backoff != 0) mark_context(words, size);
  }

  // Returns the n-gram's slot, which is valid until the next is added. Some toolkits prune an n-gram but keep a longer
  // one that holds it. It comes back here with its backed-off value.
  NgramSlot& require(const Word* words, int size) {
    const uint64_t key = ngram_key(words, size);
    const TablePlace place = TablePlace::seek(key, slots_, header_.homes);
    if (place.is_taken(slots_)) return slots_[place.index];
    float shorter = kMissingUnknown;
    float backoff = 0;
    if (size > 1) {
      shorter = require(words + 1, size - 1).log_probability;
      backoff = require(words, size - 1).backoff;
    }
    add_ngram(words, size, shorter + backoff, 0);
    return claim(key);
  }

  void prefetch(uint64_t key) const { TablePlace::prefetch(key, slots_, header_.homes); }

 private:
  // A state that keeps a context must keep its suffixes too.
  void mark_context(const Word* words, int size) {
    for (int start = 0; start < size; ++start) {
      NgramSlot& slot = require(words + start, size - start);
      if (slot.has(kExtendsRight)) break;
      slot.add_flags(kExtendsRight);
    }
  }

  // Returns the key's slot. To make one for a new key, the entries up to the next empty slot move on by one.
  NgramSlot& claim(uint64_t key) {
    const TablePlace place = TablePlace::seek(key, slots_, header_.homes);
    if (place.is_taken(slots_)) return slots_[place.index];
    if (room_ == 0) throw TableFull();
    --room_;
    NgramSlot carried{};
    uint64_t tag = place.tag;
    for (size_t index = place.index;; ++index) {
      if (tag >= (kDistanceLimit + 1) * kTagStep) throw TableFull();
      carried.set_tag(tag);
      std::swap(carried, slots_[index]);
      if (!carried.tag()) return slots_[place.index];
      tag = carried.tag() + kTagStep;
    }
  }

  const MappedHeader header_;
  const ZeroedMemory memory_;
  NgramSlot* const slots_;
  uint64_t room_;  // for so many more entries; in a fuller table, lookups would be slow
};

}  // namespace mtfeat
