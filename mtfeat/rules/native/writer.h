// Writes rules as lines of a cdec grammar or a Moses table, and adds features' values to existing lines.
#pragma once

#include "common/column.h"
#include "common/reader.h"

namespace mtfeat {

constexpr double kDenseLimit = 87;  // Moses keeps exp(value) in 32 bits

// How a table is to be written. An empty list leaves its vocabulary's spellings as they are.
struct Style {
  Format format;
  bool converted;  // from the other decoder's syntax, so the fields after the alignment are dropped
  std::vector<std::string> words;  // this and the next two are indexed by the table's ids
  std::vector<std::string> labels;
  std::vector<std::string> features;
  std::vector<uint32_t> dense;  // for Moses: the feature of each dense score, or kNone
  std::string constants;        // for cdec: features that every rule gets, as " Name=1"
};

std::string write_rules(const RuleList& rules, const Style& style);

// Returns the lines that gave these rules, with the columns' values added. Every other byte stays as it is.
// With a span-specific column, a line is written once for each application, with marks on its source words.
// With `as_dense`, the values that a feature declares become Moses's dense scores.
std::string splice(const Reader& reader, const RuleList& rules, const Columns& columns, bool as_dense);

}  // namespace mtfeat
