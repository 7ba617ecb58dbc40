// Looks up n-grams in KenLM's bit-packed trie, whose layout trie.h describes.
#include "builtin/lm/kenlm/trie.h"

#include <algorithm>

namespace mtfeat::kenlm {
namespace {

constexpr size_t kUnigramBytes = 16;  // two floats and a pointer
constexpr int kMostQuantisedBits = 25;

int bits_for(uint64_t largest) { return largest ? 64 - __builtin_clzll(largest) : 0; }

// Returns the first index of the range at which `value_at` reaches the wanted value, or else the range's end.
template <class ValueAt>
uint64_t first_reaching(uint64_t wanted, uint64_t begin, uint64_t end, ValueAt value_at) {
  while (begin < end) {
    const uint64_t middle = begin + (end - begin) / 2;
    if (value_at(middle) < wanted) begin = middle + 1;
    else end = middle;
  }
  return begin;
}

}  // namespace

Trie::Trie(const Header& header, Cursor& file) : levels_(header.counts.size() - 1) {
  const std::vector<uint64_t>& counts = header.counts;
  word_count_ = std::min(file.read<uint64_t>(), counts[0]);
  word_hashes_ = file.take(counts[0] * sizeof(uint64_t));
  for (Level& level : levels_) level.word.bits = bits_for(counts[0]);
  if (header.type == Header::kQuantisedTrie || header.type == Header::kQuantisedArrayTrie) read_quantisation(file);
  else lay_out_floats();
  unigrams_ = file.take((counts[0] + 2) * kUnigramBytes);
  for (size_t order = 2; order <= counts.size(); ++order) {
    Level& level = levels_[order - 2];
    level.count = counts[order - 1];
    level.pointer.offset = level.word.bits + level.probability.bits + level.backoff.bits;
    if (order < counts.size()) {
      level.pointer.bits = bits_for(counts[order]);
      if (header.type >= Header::kArrayTrie) read_pointer_compression(level, counts[order], file);
    }
    level.record_bits = level.pointer.offset + level.pointer.bits;
    // One more record has the last pointer, and 8 more bytes let any field be read as part of 64 bits.
    level.records = file.take(((level.count + 1) * level.record_bits + 7) / 8 + 8);
  }
}

// A log probability is a float without its sign, and the back-off weight follows it.
void Trie::lay_out_floats() {
  for (Level& level : levels_) {
    level.probability = {level.word.bits, 31};
    if (&level != &levels_.back()) level.backoff = {level.word.bits + 31, 32};
  }
}

// Here the back-off weight comes first in a record.
void Trie::read_quantisation(Cursor& file) {
  const char* settings = file.take(8);
  if (settings[0] != 2) throw std::invalid_argument("its quantisation is of an unknown kind");
  const int probability_bits = uint8_t(settings[1]);
  const int backoff_bits = uint8_t(settings[2]);
  if (std::max(probability_bits, backoff_bits) > kMostQuantisedBits)
    throw std::invalid_argument("its header is damaged");
  for (Level& level : levels_) {
    const char* probabilities = file.take(sizeof(float) << probability_bits);
    if (&level != &levels_.back())
      level.backoff = {level.word.bits, backoff_bits, file.take(sizeof(float) << backoff_bits)};
    level.probability = {level.word.bits + level.backoff.bits, probability_bits, probabilities};
  }
}

// The file does not say how many bits were taken off the pointers. It is the number that saves most, up to a limit.
void Trie::read_pointer_compression(Level& level, uint64_t targets, Cursor& file) {
  const size_t padding = file.padding();
  const char* settings = file.take(padding + 8);
  if (settings[0] != 0) throw std::invalid_argument("its pointers are of an unknown kind");
  const int all_bits = level.pointer.bits;
  const auto cost = [&](int high_bits) {
    return int64_t(targets >> (all_bits - high_bits)) * 64 - int64_t(level.count + 1) * high_bits;
  };
  int best = 0;
  for (int high_bits = 1; high_bits <= std::min<int>(all_bits, uint8_t(settings[1])); ++high_bits)
    if (cost(high_bits) < cost(best)) best = high_bits;
  level.pointer.bits = all_bits - best;
  level.high_values = (targets >> level.pointer.bits) + 1;
  level.first_records = file.take(level.high_values * sizeof(uint64_t) + 7 - padding);
}

uint64_t Trie::Level::read(uint64_t index, const Field& field) const {
  const uint64_t bit = index * record_bits + field.offset;
  return load<uint64_t>(records + bit / 8) >> bit % 8 & ((uint64_t(1) << field.bits) - 1);
}

float Trie::Level::read_float(uint64_t index, const Field& field) const {
  uint32_t bits = uint32_t(read(index, field));
  if (field.centres) return load<float>(field.centres + bits * sizeof(float));
  if (field.bits < 32) bits |= 1u << 31;  // so a field of no bits is -0
  return load<float>(reinterpret_cast<const char*>(&bits));
}

// A record holds only the low bits of its pointer. `first_records` has the first record with each value of the high bits.
uint64_t Trie::Level::read_pointer(uint64_t index) const {
  const auto first_record = [&](uint64_t high) { return load<uint64_t>(first_records + high * sizeof(uint64_t)); };
  const uint64_t high = first_reaching(index + 1, 1, high_values, first_record) - 1;
  return high << pointer.bits | read(index, pointer);
}

// Returns the index, in the next order, of the first n-gram that ends with this one.
uint64_t Trie::first_longer(int order, uint64_t index) const {
  const uint64_t pointer =
      order == 1 ? load<uint64_t>(unigrams_ + index * kUnigramBytes + 8) : levels_[order - 2].read_pointer(index);
  return std::min(pointer, levels_[order - 1].count);
}

Word Trie::word(View text) const {
  const uint64_t hash = hash_word(text);
  const auto hash_at = [&](uint64_t index) { return load<uint64_t>(word_hashes_ + index * sizeof(uint64_t)); };
  const uint64_t index = first_reaching(hash, 0, word_count_, hash_at);
  return index < word_count_ && hash_at(index) == hash ? Word(index + 1) : kUnknownWord;
}

Entry Trie::unigram(Word word) const {
  const char* values = unigrams_ + word * kUnigramBytes;
  const bool extends_left = first_longer(1, word) < first_longer(1, word + 1);
  return {word, load<float>(values), load<float>(values + sizeof(float)), extends_left};
}

std::optional<Entry> Trie::longer(int order, uint64_t index, Word word) const {
  const Level& level = levels_[order - 1];
  const auto word_at = [&](uint64_t at) { return level.read(at, level.word); };
  const uint64_t end = first_longer(order, index + 1);
  const uint64_t found = first_reaching(word, first_longer(order, index), end, word_at);
  if (found >= end || word_at(found) != word) return {};
  const bool extends_left =
      &level != &levels_.back() && first_longer(order + 1, found) < first_longer(order + 1, found + 1);
  return Entry{found, level.read_float(found, level.probability), level.read_float(found, level.backoff), extends_left};
}

}  // namespace mtfeat::kenlm
