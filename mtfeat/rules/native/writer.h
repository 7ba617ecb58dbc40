// Rules as text, for users and for outside programs.
#pragma once

#include "common/column.h"
#include "common/reader.h"

namespace mtfeat {

constexpr double kDenseLimit = 87;  // Moses keeps exp(value) in 32 bits

// How a table is to be written. An empty list leaves its vocabulary's spellings as they are.
struct Style {
  Format format;
  bool converted;                                    // from the other decoder's syntax, so without the tails
  std::vector<std::string> words, labels, features;  // by number
  std::vector<uint32_t> dense;                       // for Moses: each column's feature, or kNone
  std::string constants;                             // for cdec: more features, each after a space
};

std::string write_rules(const RuleList& rules, const Style& style);

// Returns the lines that gave these rules, with the columns' values added. Every other byte stays as it is.
// With a span-specific column, a line is written once for each application, with marks on its source words.
// `as_dense` makes Moses's dense scores of the declared names.
std::string splice(const Reader& reader, const RuleList& rules, const Columns& columns, bool as_dense);

}  // namespace mtfeat
