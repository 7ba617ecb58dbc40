// One feature's values for a list of rules.
#pragma once

#include <algorithm>

#include "common/match.h"

namespace mtfeat {

struct Column {
  enum Level { kBySide, kByRule, kByApplication };

  Level level;                     // a row is a source side, a rule, or a rule application (kByApplication)
  std::vector<std::string> names;  // those of `dense` first
  size_t width;
  std::vector<double> dense;  // `width` values a row; nan is no value
  std::vector<uint32_t> sparse_rows, sparse_names;  // in the order of the rows
  std::vector<double> sparse_values;
  const RuleApplications* applications = nullptr;  // the rule applications, for a span-specific feature

  // Finds a rule application's row. `match` numbers it among its rule's.
  // For kNone there is no row, and so no value.
  size_t row(const RuleList& rules, size_t rule, uint32_t match) const {
    if (level == kByApplication) return match == kNone ? kNone : applications->first_applications[rule] + match;
    return level == kBySide ? rules.side_of[rule] : rule;
  }

  double dense_value(size_t row, size_t name) const { return row == kNone ? NAN : dense[row * width + name]; }

  void require_rows(const RuleList& rules) const {
    const size_t rows = level == kByApplication ? applications->first_applications.at(rules.size())
                                          : level == kBySide ? rules.sides.size() : rules.size();
    if (dense.size() != rows * width) throw std::invalid_argument("the column is for other rules");
  }

  // Calls visit(name's number, value) for each value of a row.
  template <class Visit>
  void for_each(size_t row, Visit visit) const {
    for (size_t name = 0; name < width; ++name)
      if (const double value = dense_value(row, name); !std::isnan(value)) visit(name, value);
    size_t at = std::lower_bound(sparse_rows.begin(), sparse_rows.end(), row) - sparse_rows.begin();
    for (; at < sparse_rows.size() && sparse_rows[at] == row; ++at) visit(sparse_names[at], sparse_values[at]);
  }
};

using Columns = std::vector<const Column*>;

// Returns the rule applications that the span-specific columns share, or null if there is no such column.
inline const RuleApplications* applications_of(const Columns& columns) {
  for (const Column* column : columns)
    if (column->applications) return column->applications;
  return nullptr;
}

}  // namespace mtfeat
