// Extracted phrase pairs with Moses's scores, as text or in a store.
#pragma once

#include "phrase_table.h"
#include "table_builder.h"

namespace corpus {

constexpr size_t kPhraseColumns = 4;
constexpr size_t kReorderingColumns = 6;

// The scores of a range of a table's source phrases. Separate ranges may be scored at once.
class ScoredPairs {
 public:
  ScoredPairs(const PhraseTable& table, size_t begin, size_t end, const std::optional<CountsOfCounts>& smoothing);

  // Returns the lines of the phrase table, and those of the reordering table.
  std::pair<std::string, std::string> lines() const;
  // Replaces each score by the value that a decoder takes from its text, for `PhraseStore`.
  void take_logarithms();

 private:
  friend class PhraseStore;

  struct Row {
    std::array<double, kPhraseColumns + kReorderingColumns> scores;
    uint32_t target_count;
  };

  const Bitext& bitext_;
  Slice<PhraseTable::Entry> entries_;
  std::vector<Row> rows_;  // for each pair of each entry
};

// The scored pairs as the two tables of a store, with no text in between.
class PhraseStore {
 public:
  explicit PhraseStore(const PhraseTable& table);

  void add(const ScoredPairs& scored);

  TableBuilder phrases;
  TableBuilder reordering;
  // By sentence: where its pairs are in `phrases`, as the first and the count for each run of them.
  std::vector<std::vector<uint32_t>> runs;
};

}  // namespace corpus
