// What KenLM's binary files (Heafield 2011) have in common, in version 5 of their format.
//
// They are used straight from their bytes. No value in a file is trusted to be in range.
#pragma once

#include "builtin/lm/language_model.h"

namespace mtfeat::kenlm {

// The bytes outlive the model. A file that cannot be read is a std::invalid_argument.
std::unique_ptr<LanguageModel> open(View bytes);

template <class T>
T load(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

// Takes the consecutive parts of a file.
class Cursor {
 public:
  explicit Cursor(View bytes) : bytes_(bytes) {}

  const char* take(uint64_t size) {
    if (size > bytes_.size() - offset_) throw std::invalid_argument("it is cut off");
    offset_ += size;
    return bytes_.data() + offset_ - size;
  }

  template <class T>
  T read() {
    return load<T>(take(sizeof(T)));
  }

  // Returns the number of bytes up to the next offset that is a multiple of 8.
  size_t padding() const { return -offset_ % 8; }

 private:
  View bytes_;
  size_t offset_ = 0;
};

struct Header {
  enum Type : uint32_t { kProbing, kRestProbing, kTrie, kQuantisedTrie, kArrayTrie, kQuantisedArrayTrie };

  Type type;
  float probing_multiplier;
  std::vector<uint64_t> counts;  // of each order, from 1
};

// A word is known by this hash alone: Appleby's MurmurHash64A, with seed 0.
uint64_t hash_word(View text);

// An n-gram as a file has it.
struct Entry {
  uint64_t index;  // among those of its order
  float log_probability;
  float backoff;  // -0 unless the n-gram matters as a context
  bool extends_left;
};

// `Layout` has these, where an index is an Entry's:
//   Word word(View text);
//   Entry unigram(Word word);
//   std::optional<Entry> longer(int order, uint64_t index, Word word);  // puts the word before that n-gram
template <class Layout>
class Model : public LanguageModel {
 public:
  Model(const Header& header, Cursor& file) : order_(int(header.counts.size())), layout_(header, file) {}

  int order() const override { return order_; }
  Word word(View text) const override { return layout_.word(text); }
  std::unique_ptr<NgramSource> source() const override { return std::make_unique<Source>(*this); }

 private:
  // The key of an n-gram that is present is its index and order, times an odd number so that it serves as a hash.
  // Multiplying by that number's inverse gets them back. They are shifted by 3 bits to leave room for the flags.
  class Source : public NgramSource {
   public:
    explicit Source(const Model& model) : model_(model) {}

    Ngram find(uint64_t suffix, Word word) override {
      const uint64_t address = (suffix & ~kFlags) * kInverse >> 3;
      const int order = int(address % kOrders);
      if (order == 0) return as_ngram(model_.layout_.unigram(word), 1);
      const auto entry = model_.layout_.longer(order, address / kOrders, word);
      return entry ? as_ngram(*entry, order + 1) : Ngram{extend_key(suffix, word), 0, 0};
    }

   private:
    static constexpr uint64_t kOrders = 16;
    static constexpr uint64_t kFactor = 0x9E3779B97F4A7C15;
    static constexpr uint64_t kInverse = 0xF1DE83E19937733D;
    static_assert(kFactor * kInverse == 1);

    Ngram as_ngram(const Entry& entry, int order) const {
      uint64_t key = ((entry.index * kOrders + order) << 3) * kFactor | kPresent;
      if (entry.extends_left) key |= kExtendsLeft;
      // A state that keeps a context must keep its suffixes too, which KenLM does not mark.
      const bool may_end_a_context = entry.extends_left && order + 1 < model_.order_;
      if (may_end_a_context || entry.backoff != 0 || !std::signbit(entry.backoff)) key |= kExtendsRight;
      return {key, entry.log_probability, entry.backoff};
    }

    const Model& model_;
  };

  const int order_;
  const Layout layout_;
};

}  // namespace mtfeat::kenlm
