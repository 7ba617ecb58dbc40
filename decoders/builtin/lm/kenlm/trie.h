// KenLM's trie layout, with or without quantised values and compressed pointers.
//
// Each order is an array of records, packed into bits. A record has a word, the values, and a pointer to the first of
// the n-grams that end with this one. Those are sorted by their first words, and stop where the next record's start.
#pragma once

#include <optional>

#include "builtin/lm/kenlm/binary.h"

namespace mtfeat::kenlm {

class Trie {
 public:
  Trie(const Header& header, Cursor& file);

  Word word(View text) const;
  Entry unigram(Word word) const;
  std::optional<Entry> longer(int order, uint64_t index, Word word) const;

 private:
  struct Field {
    int offset = 0;  // within the record
    int bits = 0;
    const char* centres = nullptr;  // the floats that a quantised value stands for
  };

  struct Level {
    const char* records;
    uint64_t count;
    int record_bits;
    Field word;
    Field probability;
    Field backoff;
    Field pointer;
    // A compressed pointer lacks its high bits (Raj and Whittaker 2003). For each of their values, this array has the
    // first record whose pointer reaches it.
    const char* first_records = nullptr;
    uint64_t high_values = 0;

    uint64_t read(uint64_t index, const Field& field) const;
    float read_float(uint64_t index, const Field& field) const;
    uint64_t read_pointer(uint64_t index) const;
  };

  void lay_out_floats();
  void read_quantisation(Cursor& file);
  static void read_pointer_compression(Level& level, uint64_t targets, Cursor& file);
  uint64_t first_longer(int order, uint64_t index) const;

  uint64_t word_count_;  // without <unk>
  const char* word_hashes_;  // sorted
  const char* unigrams_;
  std::vector<Level> levels_;  // from order 2
};

}  // namespace mtfeat::kenlm
