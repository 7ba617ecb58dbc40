// Sums, for each rule application (a "place"), scores that depend on where its source words stand in the sentence.
//
// `table` has a row of scores for each token of the sentence. The caller lists the terms of the sums. Term i belongs to the
// source word symbols[i], which is an index into all the rules' source symbols. To each application of that word's rule, it
// adds table[position][columns[i]], where `position` is that of the word in the application.
#include "place_sums.h"

#include <numeric>
#include <stdexcept>

namespace features {

std::vector<double> place_sums(Rows<const double> table, Slice<int64_t> symbols, Slice<int64_t> columns,
                               const Applications& applications) {
  const Slice<int64_t>& positions = applications.positions;
  if (std::any_of(positions.begin(), positions.end(), [&](int64_t at) { return at >= int64_t(table.rows); })) {
    throw std::out_of_range("the table needs a row for each token");
  }

  // A counting sort by symbol puts each rule's terms together. Symbol s is counted at s + 2, so that starts[s + 1] serves
  // as its cursor, and afterwards its terms run from starts[s] to starts[s + 1].
  const size_t symbol_count = applications.rule_starts[applications.rule_starts.size - 1];
  std::vector<uint32_t> starts(symbol_count + 2);
  for (size_t term = 0; term < symbols.size; ++term) {
    if (size_t(symbols[term]) >= symbol_count) throw std::out_of_range("the rules have no such symbol");
    if (size_t(columns[term]) >= table.columns) throw std::out_of_range("the table has no such column");
    ++starts[symbols[term] + 2];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::pair<uint32_t, uint32_t>> terms(symbols.size);
  for (size_t term = 0; term < symbols.size; ++term) {
    uint32_t& cursor = starts[symbols[term] + 1];
    terms[cursor++] = {symbols[term], columns[term]};
  }

  std::vector<double> sums(applications.rules.size);
  for (size_t application = 0; application < sums.size(); ++application) {
    const int64_t rule = applications.rules[application];
    const int64_t first_symbol = applications.rule_starts[rule];
    const int64_t end_symbol = applications.rule_starts[rule + 1];
    const int64_t shift = applications.match_starts[applications.matches[application]] - first_symbol;
    double sum = 0;
    for (size_t term = starts[first_symbol]; term < starts[end_symbol]; ++term) {
      const auto [symbol, column] = terms[term];
      const int64_t token = positions[shift + symbol];
      if (token >= 0) sum += table[token][column];
    }
    sums[application] = sum;
  }
  return sums;
}

}  // namespace features
