#include "builtin/phrase/reordering.h"

namespace mtfeat {

ReorderingModel::ReorderingModel(const Table& table, bool by_target, ColumnOf backward, ColumnOf forward,
                                 std::vector<std::string> given_names, std::vector<double> defaults)
    : backward(backward),
      forward(forward),
      names(std::move(given_names)),
      table_(table),
      by_target_(by_target),
      defaults_(std::move(defaults)) {
  for (const Rule& rule : table.rules)
    if (table.names(rule).size < names.size()) throw std::invalid_argument("the table has too few scores");
  size_t slots = 2;
  while (slots <= 2 * table.rules.size) slots *= 2;
  slots_.assign(slots, kNone);
  keys_.reserve(table.rules.size);
  for (const Rule& rule : table.rules) keys_.push_back(key(table, rule));
  for (uint32_t rule = 0; rule < keys_.size(); ++rule) slots_[slot(keys_[rule])] = rule;
}

// Hashes the spellings, since each table numbers its words in its own way.
uint64_t ReorderingModel::key(const Table& table, const Rule& rule) const {
  uint64_t hash = 0;
  for (Symbol word : table.source(rule.side)) {
    const View text = table.words[word];
    hash = mix(hash + hash_text(text.substr(0, text.find("␟"))));  // less the mark of its position
  }
  hash = mix(~hash);
  if (by_target_)
    for (Symbol word : table.target(rule)) hash = mix(hash + hash_text(table.words[word]));
  return hash;
}

size_t ReorderingModel::slot(uint64_t key) const {
  size_t index = key & (slots_.size() - 1);
  while (slots_[index] != kNone && keys_[slots_[index]] != key) index = (index + 1) & (slots_.size() - 1);
  return index;
}

const double* ReorderingModel::scores(const Table& table, const Rule& rule) const {
  const uint32_t found = slots_[slot(key(table, rule))];
  return found == kNone ? defaults_.data() : table_.values(table_.rules[found]);
}

}  // namespace mtfeat
