// What the search asks of an n-gram model.
#pragma once

#include <memory>

#include "common/vocabulary.h"

namespace mtfeat {

using Word = uint32_t;
constexpr Word kUnknownWord = 0;
constexpr int kMaxOrder = 8;

// An n-gram's key hashes its words from last to first, so the key with one more word of context follows from it.
// The key's low bits are left for flags.
constexpr uint64_t kExtendsLeft = 1;   // a longer n-gram ends with this one
constexpr uint64_t kExtendsRight = 2;  // as a context it matters to the next word
constexpr uint64_t kPresent = 4;
constexpr uint64_t kFlags = 7;

inline uint64_t extend_key(uint64_t key, Word word) {
  return mix((key & ~kFlags) * 0x9E3779B97F4A7C15ULL + (word + 1ULL) * 0xC2B2AE3D27D4EB4FULL) & ~kFlags;
}

struct Ngram {
  uint64_t key = 0;
  float log_probability = 0;
  float backoff = 0;

  bool has(uint64_t flag) const { return key & flag; }
};

// One of a batch of requests, for the n-gram that puts `word` before the one with key `suffix`.
struct NgramQuery {
  uint64_t suffix;
  Word word;
  uint32_t asker;  // any number that tells the caller what the n-gram is for
  Ngram ngram;
};

// One thread's access to a model.
class NgramSource {
 public:
  virtual ~NgramSource() = default;
  // The n-gram that puts `word` before the one with key `suffix` (0 for a unigram), with or without kPresent.
  // Its key is usually `extend_key(suffix, word)`, but a model in another layout may give it one of its own.
  virtual Ngram find(uint64_t suffix, Word word) = 0;
  // A hint that the n-gram with this key will soon be asked for.
  virtual void prefetch(uint64_t) const {}
};

class LanguageModel {
 public:
  virtual ~LanguageModel() = default;
  virtual int order() const = 0;
  virtual Word word(View text) const = 0;
  // A hint that this word will soon be asked for.
  virtual void prefetch_word(View) const {}
  virtual std::unique_ptr<NgramSource> source() const = 0;
};

// A sentence asks for the same few n-grams again and again. Keeping the answers, the negative ones too, in a
// table that fits the processor's cache spares most trips to the big one.
class NgramCache {
 public:
  explicit NgramCache(const LanguageModel& model) : source_(model.source()), slots_(kSize) {}

  // Returns the n-gram that puts `word` before the one with this key, and makes `key` the new one's.
  // The key is computed and not read, so the processor can look for the next n-gram while it waits for this one.
  Ngram extend(uint64_t& key, Word word) {
    const uint64_t suffix = key;
    key = extend_key(suffix, word);
    Ngram& slot = slots_[key >> (64 - kBits)];
    if ((slot.key ^ key) > kFlags) {  // the keys differ in more than their flags, so the slot holds another n-gram
      slot = source_->find(suffix, word);
      key = slot.key;
    }
    return slot;
  }

  Ngram unigram(Word word) {
    uint64_t key = 0;
    return extend(key, word);
  }

  // Starts fetching the cache's own slot for this key.
  [[gnu::always_inline]] void prefetch_slot(uint64_t key) const { __builtin_prefetch(&slots_[key >> (64 - kBits)]); }

  // Makes a query for `answer`, and starts fetching the cache's slot for it.
  [[gnu::always_inline]] NgramQuery query(uint64_t suffix, Word word, uint32_t asker) const {
    const uint64_t key = extend_key(suffix, word);
    prefetch_slot(key);
    return {suffix, word, asker, {key}};
  }

  // Gives each query its n-gram. Those that are not cached are fetched together.
  void answer(NgramQuery* queries, size_t count) {
    if (uncached_.size() < count) uncached_.resize(count);
    size_t missing = 0;
    for (NgramQuery* query = queries; query != queries + count; ++query) {
      const uint64_t key = query->ngram.key;
      query->ngram = slots_[key >> (64 - kBits)];
      uncached_[missing] = {key, query};
      missing += (query->ngram.key ^ key) > kFlags;
    }
    // A prefetch holds the processor up until its page is found. Only in a tight loop are several looked for at once.
    for (size_t at = 0; at < missing; ++at) source_->prefetch(uncached_[at].first);
    for (size_t at = 0; at < missing; ++at) {
      const auto [key, query] = uncached_[at];
      query->ngram = source_->find(query->suffix, query->word);
      slots_[key >> (64 - kBits)] = query->ngram;
    }
  }

 private:
  static constexpr int kBits = 15;
  static constexpr size_t kSize = size_t(1) << kBits;
  std::unique_ptr<NgramSource> source_;
  std::vector<Ngram> slots_;
  std::vector<std::pair<uint64_t, NgramQuery*>> uncached_;  // each with its key
};

}  // namespace mtfeat
