// TER's inner loop: the edit distance within a band round the diagonal, as sacrebleu defines it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace mtfeat {

// Returns the cost, and a letter for each step: a space for a match, s for a substitution, d for deleting one of
// `words`, and i for inserting a word of `reference`.
inline std::pair<int, std::string> edit_distance(const std::vector<int>& words, const std::vector<int>& reference) {
  constexpr int kBand = 25;  // cells on each side of the diagonal
  constexpr int kOutside = 1 << 29;  // the cost of a cell beyond the band
  const int rows = static_cast<int>(words.size());
  const int columns = static_cast<int>(reference.size());
  const double slope = rows ? static_cast<double>(columns) / rows : 1;
  int band = kBand;
  if (slope / 2 > kBand) band = static_cast<int>(std::ceil(slope / 2 + kBand));  // or the rows would not overlap

  // cost(i, j) is the distance between the first i words and the first j of the reference.
  std::vector<int> costs(static_cast<size_t>(rows + 1) * (columns + 1), kOutside);
  const auto cost = [&](int i, int j) -> int& { return costs[static_cast<size_t>(i) * (columns + 1) + j]; };
  const auto by_pairing = [&](int i, int j) {
    return j ? cost(i - 1, j - 1) + (words[i - 1] != reference[j - 1]) : kOutside;
  };
  for (int j = 0; j <= columns; ++j) cost(0, j) = j;
  for (int i = 1; i <= rows; ++i) {
    const int centre = static_cast<int>(i * slope);
    const int end = i == rows ? columns + 1 : std::min(columns + 1, centre + band);
    for (int j = std::max(centre - band, 0); j < end; ++j) {
      const int by_deleting = cost(i - 1, j) + 1;
      const int by_inserting = j ? cost(i, j - 1) + 1 : kOutside;
      cost(i, j) = std::min({by_pairing(i, j), by_deleting, by_inserting});
    }
  }

  // Ties are broken as in sacrebleu, since the path decides which shifts are tried.
  std::string steps;
  int i = rows;
  int j = columns;
  while (i || j) {
    if (i && j && cost(i, j) == by_pairing(i, j)) {
      --i;
      --j;
      steps += words[i] == reference[j] ? ' ' : 's';
    } else if (i && (!j || cost(i, j) == cost(i - 1, j) + 1)) {
      --i;
      steps += 'd';
    } else {
      --j;
      steps += 'i';
    }
  }
  std::reverse(steps.begin(), steps.end());
  return {cost(rows, columns), steps};
}

}  // namespace mtfeat
