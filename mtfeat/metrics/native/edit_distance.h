// TER's inner loop: the edit distance within a band round the diagonal, as sacrebleu defines it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace mtfeat {

// The cost, and a letter for each step: a space for a match, or s, d or i.
inline std::pair<int, std::string> edit_distance(const std::vector<int>& words, const std::vector<int>& reference) {
  constexpr int kBand = 25, kOutside = 1 << 29;
  const int rows = static_cast<int>(words.size()), columns = static_cast<int>(reference.size());
  const double slope = rows ? static_cast<double>(columns) / rows : 1;
  const int band = slope / 2 > kBand ? static_cast<int>(std::ceil(slope / 2 + kBand)) : kBand;  // rows must overlap

  std::vector<int> costs(static_cast<size_t>(rows + 1) * (columns + 1), kOutside);
  const auto cost = [&](int i, int j) -> int& { return costs[static_cast<size_t>(i) * (columns + 1) + j]; };
  const auto paired = [&](int i, int j) { return j ? cost(i - 1, j - 1) + (words[i - 1] != reference[j - 1]) : kOutside; };
  for (int j = 0; j <= columns; ++j) cost(0, j) = j;
  for (int i = 1; i <= rows; ++i) {
    const int centre = static_cast<int>(i * slope), end = i == rows ? columns + 1 : std::min(columns + 1, centre + band);
    for (int j = std::max(centre - band, 0); j < end; ++j)
      cost(i, j) = std::min({paired(i, j), cost(i - 1, j) + 1, j ? cost(i, j - 1) + 1 : kOutside});
  }

  // Which of several best paths is taken decides which shifts are tried.
  std::string steps;
  for (int i = rows, j = columns; i || j;) {
    if (i && j && cost(i, j) == paired(i, j)) {
      steps += words[--i] == reference[--j] ? ' ' : 's';
    } else if (i && (!j || cost(i, j) == cost(i - 1, j) + 1)) {
      steps += 'd', --i;
    } else {
      steps += 'i', --j;
    }
  }
  std::reverse(steps.begin(), steps.end());
  return {cost(rows, columns), steps};
}

}  // namespace mtfeat
