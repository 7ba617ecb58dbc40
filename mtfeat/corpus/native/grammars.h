// Extracted hierarchical rules with cdec's features, as text or in a store.
#pragma once

#include "extractor.h"
#include "table_builder.h"

namespace corpus {

// Spells rules as the lines of a grammar file.
class GrammarWriter {
 public:
  explicit GrammarWriter(const Bitext& bitext);

  // Writes the rules' lines at the start of `buffer`, which grows as needed, and returns them.
  View write(Slice<const SideRules*> sides, std::string& buffer) const;

 private:
  // A target symbol with a space after it. Copying a fixed size is much quicker than copying a word's own.
  struct ShortSpelling {
    std::array<char, 15> text;
    uint8_t size;  // 0 if the word is too long
  };

  char* put_target(char* out, Slice<Symbol> target) const;

  const Bitext& bitext_;
  std::vector<ShortSpelling> short_spellings_;  // by symbol
  size_t symbol_room_ = sizeof(ShortSpelling);  // the bytes that writing one target symbol may touch
};

// The rules of any number of batches, with each source side's once.
class GrammarStore {
 public:
  explicit GrammarStore(const Bitext& bitext);

  // Returns, for each sentence, where its rules are in the table: the first and the count, for each run of them.
  std::vector<std::vector<uint32_t>> add(const InputBatch& batch, size_t threads);
  // Writes the table, which this uses up.
  void save(const mtfeat::BlobWriter& blob);

  TableBuilder rules;

 private:
  using Sides = std::vector<const SideRules*>;

  uint32_t place(const SideRules& side, Sides& new_sides);
  void number_words(const Sides& sides);
  void add_rules(const Sides& sides);
  void add_values(const Sides& sides);
  void add_alignments(const Sides& sides);
  void add_texts(const Sides& sides);

  const Bitext& bitext_;
  std::vector<uint32_t> first_rules_;  // by source side
  size_t rule_count_ = 0;              // of all the sides that have a place
};

}  // namespace corpus
