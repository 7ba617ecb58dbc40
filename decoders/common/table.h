// Parsed rules as flat arrays, the same from either syntax. They know no language model and no weights.
#pragma once

#include <unordered_map>

#include "common/vocabulary.h"

namespace mtfeat {

// A word id, or a nonterminal. A source nonterminal is -1 - its label's id, and a
// target nonterminal is -1 - its index among the source's.
using Symbol = int32_t;

inline Symbol nonterminal_symbol(uint32_t number) { return -1 - Symbol(number); }
inline uint32_t nonterminal_number(Symbol symbol) { return uint32_t(-1 - symbol); }

constexpr double kMosesFloor = -100;  // what Moses makes of a score of 0

enum class Format { cdec, moses_phrase, moses_chart };

// An alignment point.
struct AlignmentPoint {
  uint16_t source, target;  // positions among the sides' symbols
};

struct Side {
  uint32_t symbols, size;
};

struct Rule {
  uint32_t side, target, first_point, values;  // positions in the table's arrays
  uint32_t names, tail;                  // numbers in its vocabularies
  uint32_t label : 23, arity : 8, indented : 1;
  uint16_t target_size, point_count;
};

struct Table {
  Vocabulary words, labels, features;
  Vocabulary side_texts;  // as written, by side
  Vocabulary name_lists;  // the bytes of a rule's feature numbers, which most rules share
  Vocabulary tails;       // the fields after the alignment, as written
  Array<Side> sides;
  Array<Rule> rules;
  Array<Symbol> symbols;
  Array<AlignmentPoint> alignment_points;
  Array<double> scores;  // as the decoder takes them, so Moses's dense ones are logarithms

  Slice<Symbol> source(uint32_t side) const { return {symbols.data + sides[side].symbols, sides[side].size}; }
  Slice<Symbol> target(const Rule& rule) const { return {symbols.data + rule.target, rule.target_size}; }
  Slice<AlignmentPoint> alignment(const Rule& rule) const { return {alignment_points.data + rule.first_point, rule.point_count}; }
  const double* values(const Rule& rule) const { return scores.data + rule.values; }
  Slice<uint32_t> names(const Rule& rule) const {
    const View bytes = name_lists[rule.names];
    return {reinterpret_cast<const uint32_t*>(bytes.data()), bytes.size() / sizeof(uint32_t)};
  }

  // Saves or loads every array, with a BlobWriter, a BlobReader or a BlobCopier.
  template <class Blob>
  void transfer(Blob blob) {
    for (Vocabulary* each : {&words, &labels, &features, &side_texts, &name_lists, &tails}) each->transfer(blob);
    blob(sides), blob(rules), blob(symbols), blob(alignment_points), blob(scores);
  }
};

// A selection of a table's rules, such as one sentence's. It numbers them, and their source sides, from 0.
struct RuleList {
  RuleList(const Table& table, std::vector<uint32_t> chosen) : table(table), ids(std::move(chosen)) {
    constexpr size_t kAhead = 32;  // a sentence's rules lie in short runs all over a store
    std::unordered_map<uint32_t, uint32_t> numbers;
    uint32_t side = kNone;
    uint32_t number = kNone;
    side_of.resize(ids.size());
    for (size_t rule = 0; rule < ids.size(); ++rule) {
      if (ids[rule] >= table.rules.size) throw std::out_of_range("no such rule");
      if (rule + kAhead < ids.size() && ids[rule + kAhead] < table.rules.size) __builtin_prefetch(&(*this)[rule + kAhead]);
      if ((*this)[rule].side != side) {
        side = (*this)[rule].side;
        number = numbers.try_emplace(side, uint32_t(sides.size())).first->second;
        if (number == sides.size()) sides.push_back(side);
      }
      side_of[rule] = number;
    }
  }

  size_t size() const { return ids.size(); }
  const Rule& operator[](size_t rule) const { return table.rules[ids[rule]]; }
  Slice<Symbol> source(size_t side) const { return table.source(sides[side]); }

  const Table& table;
  std::vector<uint32_t> ids, sides;  // the table's numbers for the rules, and for their distinct source sides
  std::vector<uint32_t> side_of;     // each rule's index in `sides`
};

}  // namespace mtfeat
