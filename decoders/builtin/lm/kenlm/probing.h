// KenLM's probing layout: a hash table of words, an array of 1-grams, and a hash table for each higher order.
#pragma once

#include <algorithm>
#include <optional>

#include "builtin/lm/kenlm/binary.h"

namespace mtfeat::kenlm {

class Probing {
 public:
  Probing(const Header& header, Cursor& file) : word_count_(header.counts[0] + 1) {  // <unk> may have been added
    const float multiplier = header.probing_multiplier;
    if (!(multiplier >= 1 && multiplier < 1e4)) throw std::invalid_argument("its header is damaged");
    const auto take_table = [&](uint64_t count, size_t value_bytes) {
      const uint64_t size = std::max(count + 1, uint64_t(multiplier * float(count)));
      const size_t width = kKeyBytes + value_bytes;
      return Table{file.take(size * width), size, width};
    };
    // A third value, the rest cost, only guides KenLM's own users in their search.
    value_bytes_ = sizeof(float) * (header.type == Header::kRestProbing ? 3 : 2);
    if (load<uint32_t>(file.take(8)) != 0) throw std::invalid_argument("its vocabulary is of an unknown kind");
    words_ = take_table(header.counts[0], sizeof(Word));
    unigrams_ = file.take(word_count_ * value_bytes_);
    const size_t order = header.counts.size();
    for (size_t n = 2; n <= order; ++n)
      tables_.push_back(take_table(header.counts[n - 1], n < order ? value_bytes_ : sizeof(float)));
  }

  Word word(View text) const {
    const auto index = words_.find(hash_word(text));
    const Word number = index ? load<Word>(words_.values(*index)) : kUnknownWord;
    return number < word_count_ ? number : kUnknownWord;
  }

  Entry unigram(Word word) const { return entry(word, unigrams_ + word * value_bytes_); }

  std::optional<Entry> longer(int order, uint64_t index, Word word) const {
    const uint64_t suffix = order == 1 ? index : tables_[order - 2].key(index);
    const Table& table = tables_[order - 1];
    // KenLM's hash of an n-gram, from that of its suffix and its first word.
    const auto found = table.find(suffix * 8978948897894561157ULL ^ (word + 1ULL) * 17894857484156487943ULL);
    if (!found) return {};
    if (&table == &tables_.back()) return Entry{*found, load<float>(table.values(*found)), -0.0f, false};
    return entry(*found, table.values(*found));
  }

 private:
  static constexpr size_t kKeyBytes = 8;

  struct Table {
    const char* slots;
    uint64_t size;
    size_t width;  // of a slot, in bytes

    uint64_t key(uint64_t index) const { return load<uint64_t>(slots + index * width); }  // 0 in an empty slot
    const char* values(uint64_t index) const { return slots + index * width + kKeyBytes; }

    std::optional<uint64_t> find(uint64_t wanted) const {
      uint64_t index = wanted % size;
      for (uint64_t tried = 0; tried < size && key(index); ++tried) {
        if (key(index) == wanted) return index;
        if (++index == size) index = 0;
      }
      return {};
    }
  };

  // The probability's sign is cleared if a longer n-gram ends with this one.
  static Entry entry(uint64_t index, const char* values) {
    const float stored = load<float>(values);
    return {index, -std::abs(stored), load<float>(values + sizeof(float)), !std::signbit(stored)};
  }

  uint64_t word_count_;
  size_t value_bytes_;
  Table words_;
  const char* unigrams_;
  std::vector<Table> tables_;  // from order 2
};

}  // namespace mtfeat::kenlm
