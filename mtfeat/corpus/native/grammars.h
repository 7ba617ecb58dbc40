// Extracted hierarchical rules with cdec's features, as text or in a store.
#pragma once

#include "extractor.h"
#include "table_builder.h"

namespace corpus {

// Writes the rules' lines at the start of `buffer`, which grows as needed, and returns them.
View write_grammar(const Bitext& bitext, const std::vector<const SideRules*>& sides, std::string& buffer);

// The rules of any number of batches, with each source side's once.
class GrammarStore {
 public:
  explicit GrammarStore(const Bitext& bitext);

  // Returns, for each sentence, where its rules are in the table: the first and the count, for each run of them.
  std::vector<std::vector<uint32_t>> add(const InputBatch& batch);

  TableBuilder rules;

 private:
  uint32_t add_side(const SideRules& side);

  const Bitext& bitext_;
  std::vector<uint32_t> first_rules_;  // by source side
  std::vector<mtfeat::AlignmentPoint> points_;
};

}  // namespace corpus
