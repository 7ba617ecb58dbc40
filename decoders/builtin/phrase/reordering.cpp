// Finds a phrase pair's scores for each orientation in a lexicalised reordering table.
#include "builtin/phrase/reordering.h"

#include "builtin/phrase/reordering_lines.h"

namespace mtfeat {

ReorderingModel::ReorderingModel(const Table& table, bool by_target, ColumnOf backward, ColumnOf forward,
                                 std::vector<std::string> given_names, std::vector<double> defaults)
    : backward(backward),
      forward(forward),
      names(std::move(given_names)),
      by_target_(by_target),
      defaults_(std::move(defaults)),
      scores_of_([&table](uint32_t rule) { return table.values(table.rules[rule]); }) {
  keys_.reserve(table.rules.size);
  for (const Rule& rule : table.rules) {
    if (table.names(rule).size < names.size()) throw std::invalid_argument("the table has too few scores");
    keys_.push_back(key(table, rule));
  }
  fill_slots();
}

ReorderingModel::ReorderingModel(const ReorderingLines& lines, bool by_target, ColumnOf backward, ColumnOf forward,
                                 std::vector<std::string> given_names, std::vector<double> defaults)
    : backward(backward),
      forward(forward),
      names(std::move(given_names)),
      by_target_(by_target),
      defaults_(std::move(defaults)),
      scores_of_([&lines](uint32_t line) { return lines.scores(line); }),
      keys_(lines.keys) {
  if (lines.columns() < names.size()) throw std::invalid_argument("the table has too few scores");
  fill_slots();
}

// Of two entries for one pair, the later counts.
void ReorderingModel::fill_slots() {
  size_t slots = 2;
  while (slots <= 2 * keys_.size()) slots *= 2;
  slots_.assign(slots, kNone);
  constexpr size_t kAhead = 16;
  for (uint32_t entry = 0; entry < keys_.size(); ++entry) {
    if (entry + kAhead < keys_.size()) __builtin_prefetch(&slots_[keys_[entry + kAhead] & (slots - 1)]);
    slots_[slot(keys_[entry])] = entry;
  }
}

uint64_t ReorderingModel::key(const Table& table, const Rule& rule) const {
  PairKey key;
  for (Symbol word : table.source(rule.side)) key.add_source_word(table.words[word]);
  key.end_source();
  if (by_target_)
    for (Symbol word : table.target(rule)) key.add_target_word(table.words[word]);
  return key.value();
}

size_t ReorderingModel::slot(uint64_t key) const {
  size_t index = key & (slots_.size() - 1);
  while (slots_[index] != kNone && keys_[slots_[index]] != key) index = (index + 1) & (slots_.size() - 1);
  return index;
}

}  // namespace mtfeat
