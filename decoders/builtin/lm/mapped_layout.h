// The layout of a mapped model's file: a header, then one hash table of n-grams and words, at 17.5 bytes for each.
//
// The table has linear probing, with its entries in the order of their keys (Amble and Knuth 1974). So a search for
// an absent key is as short as any other, the table can be nearly full, and it can be written from start to end.
// A key's *home* is the slot at which its search starts. That tells the first bits of the key, so an entry stores only
// the others, in its *tag* (quotienting).
//
// Exported systems hold such files. A change to this layout, or to the hashes of keys, needs a new kMappedVersion.
#pragma once

#include "builtin/lm/language_model.h"

namespace mtfeat {

constexpr uint32_t kMappedVersion = 2;

// An entry's tag has, from the top: 8 bits for one more than its distance from its home, 38 of its key, and 2 flags.
// With 2^23 homes or more, that is the whole key. With fewer, an absent key is taken for another 3 times in 10^12.
constexpr uint64_t kTagStep = uint64_t(1) << 40;
constexpr uint64_t kTagFlags = kExtendsLeft | kExtendsRight;
constexpr size_t kDistanceLimit = 252;
// A search compares so many slots at once, which spares it most mispredicted branches.
// As many at the table's end are always empty.
constexpr size_t kSlotsAtOnce = 3;

#pragma pack(push, 2)
struct NgramSlot {
  uint32_t tag_high;
  uint16_t tag_low;
  float log_probability;
  float backoff;

  uint64_t tag() const { return uint64_t(tag_high) << 16 | tag_low; }  // 0 in an empty slot
  bool has(uint64_t flag) const { return tag_low & flag; }
  void add_flags(uint64_t flags) { tag_low |= flags & kTagFlags; }

  void set_tag(uint64_t tag) {
    tag_high = uint32_t(tag >> 16);
    tag_low = uint16_t(tag);
  }
};
#pragma pack(pop)

// A slot's index, and the tag that some key would have there.
struct TablePlace {
  size_t index;
  uint64_t tag;

  static TablePlace home(uint64_t key, uint64_t homes) {
    const auto product = static_cast<unsigned __int128>(key & ~kFlags) * homes;
    const uint64_t remainder = ~uint64_t(product) >> 26;  // inverted, so that tags fall as keys rise
    return {size_t(product >> 64), kTagStep | remainder << 2};
  }

  // Returns where the key is, or else where it would go.
  static TablePlace seek(uint64_t key, const NgramSlot* slots, uint64_t homes) {
    TablePlace place = home(key, homes);
    for (size_t earlier = kSlotsAtOnce; earlier == kSlotsAtOnce; place.advance(earlier)) {
      earlier = 0;
      for (size_t at = 0; at < kSlotsAtOnce; ++at)
        earlier += slots[place.index + at].tag() > (place.tag | kTagFlags) + at * kTagStep;
    }
    return place;
  }

  // Starts fetching the two cache lines within which a search mostly ends.
  static void prefetch(uint64_t key, const NgramSlot* slots, uint64_t homes) {
    const char* first = reinterpret_cast<const char*>(slots + home(key, homes).index);
    __builtin_prefetch(first);
    __builtin_prefetch(first + 64);
  }

  void advance(size_t distance) {
    index += distance;
    tag += distance * kTagStep;
  }

  bool is_taken(const NgramSlot* slots) const { return (slots[index].tag() & ~kTagFlags) == tag; }
};

struct MappedHeader {
  char mark[48] = "mtfeat language model\n";
  uint32_t version = kMappedVersion;  // on a machine of the other byte order, it reads as another
  uint32_t order = 0;
  uint64_t homes = 0;  // the slots at which a search may start

  MappedHeader() = default;
  // The entries fill four fifths of the homes. At seven eighths, lookups take a sixth longer.
  MappedHeader(size_t order, uint64_t entries) : order(uint32_t(order)), homes(entries + entries / 4 + 1) {}

  uint64_t slots() const { return homes + kDistanceLimit + kSlotsAtOnce; }
  uint64_t file_size() const { return sizeof(MappedHeader) + slots() * sizeof(NgramSlot); }
};

// The words are `words[0]` to `words[size - 1]`, in the order of the text.
inline uint64_t ngram_key(const Word* words, int size) {
  uint64_t key = 0;
  while (size--) key = extend_key(key, words[size]);
  return key;
}

inline uint64_t word_key(View spelling) { return hash_text(spelling) & ~kFlags; }

// A word's entry has the bits of its number in place of a probability.
inline Ngram word_entry(View spelling, Word number) {
  Ngram entry{word_key(spelling), 0, 0};
  std::memcpy(&entry.log_probability, &number, sizeof number);
  return entry;
}

inline Word word_number(const NgramSlot& slot) {
  Word number;
  std::memcpy(&number, reinterpret_cast<const char*>(&slot) + offsetof(NgramSlot, log_probability), sizeof number);
  return number;
}

}  // namespace mtfeat
