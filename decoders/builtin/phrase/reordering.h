// Lexicalised reordering (Tillmann 2004; Koehn et al. 2005): a score for a phrase's orientation to the last one.
#pragma once

#include <array>
#include <functional>

#include "builtin/grammar/grammar.h"

namespace mtfeat {

// Every model's classes are unions of these.
enum Orientation { kMonotone, kSwap, kJumpLeft, kJumpRight, kOrientations };

// The first phrase follows the empty span at 0.
inline Orientation orientation(Span previous, Span next) {
  // This is arithmetic, since the search would often guess a branch wrong.
  const bool is_right = next.first >= previous.second;
  const bool is_monotone = next.first == previous.second;
  const bool is_swap = next.second == previous.first;
  return Orientation(is_right * !is_monotone * kJumpRight + !is_right * (kJumpLeft - is_swap));
}

class ReorderingLines;

class ReorderingModel {
 public:
  // A backward score is that of a phrase, given how it follows the previous one. A forward score is the previous
  // one's. Each is in the table's column for its orientation, or in none (-1).
  using ColumnOf = std::array<int, kOrientations>;

  // If not `by_target`, the table's targets are empty. `defaults` serve a pair that it lacks.
  ReorderingModel(const Table& table, bool by_target, ColumnOf backward, ColumnOf forward,
                  std::vector<std::string> names, std::vector<double> defaults);
  ReorderingModel(const ReorderingLines& lines, bool by_target, ColumnOf backward, ColumnOf forward,
                  std::vector<std::string> names, std::vector<double> defaults);

  // A value for each column.
  const double* scores(const Table& table, const Rule& rule) const { return scores(find(key(table, rule))); }

  // The same in three steps. Each waits for memory, so many pairs are quicker if they take each step together.
  uint64_t key(const Table& table, const Rule& rule) const;
  uint32_t find(uint64_t key) const { return slots_[slot(key)]; }
  const double* scores(uint32_t entry) const { return entry == kNone ? defaults_.data() : scores_of_(entry); }

  const ColumnOf backward, forward;
  const std::vector<std::string> names;  // by column

 private:
  void fill_slots();
  size_t slot(uint64_t key) const;

  const bool by_target_;
  const std::vector<double> defaults_;
  // An entry is a rule of the table, or one of the lines.
  const std::function<const double*(uint32_t entry)> scores_of_;
  std::vector<uint64_t> keys_;   // by entry
  std::vector<uint32_t> slots_;  // a hash table of entries
};

}  // namespace mtfeat
