// Rules as a search needs them: under a trie of their source sides, and with the language model's view of them.
#pragma once

#include <atomic>

#include "builtin/lm/language_model.h"
#include "common/column.h"

namespace mtfeat {

constexpr int kMaxGaps = 2;

// A table beside a language model. It lasts from one decode to the next, and a store's serves all its sentences.
class EstimatedTable {
 public:
  // Throws a ParseError, with the rule's number from 1, for a rule that the search cannot take.
  EstimatedTable(const Table& table, const LanguageModel& model);
  EstimatedTable(const EstimatedTable&) = delete;

  // The log probability of the target's words, each run of them without context. Worked out on first use.
  float estimate(const Rule& rule, NgramCache& ngrams) const;
  int unknown_words(const Rule& rule) const;

  const Table& table;
  std::vector<Word> lm_words;  // by the table's word

 private:
  mutable std::vector<std::atomic<float>> estimates_;  // 0 until known
};

struct TrieNode {
  Symbol symbol;
  uint32_t first_child, child_count;  // sorted by symbol, so gaps come first
  uint32_t first_rule, rule_count;    // in `Grammar::order`, sorted by label
};

class Grammar {
 public:
  // Glue applies only from the first word, and to spans of any length.
  Grammar(const EstimatedTable& estimated, const RuleList& rules, Columns columns, bool glue);

  const TrieNode* child(const TrieNode& node, Symbol symbol) const {
    const TrieNode *first = trie.data() + node.first_child, *last = first + node.child_count;
    first = std::lower_bound(first, last, symbol, [](const TrieNode& n, Symbol s) { return n.symbol < s; });
    return first != last && first->symbol == symbol ? first : nullptr;
  }

  const EstimatedTable& estimated;
  const Table& table;
  const RuleList& rules;
  const Columns columns;
  const Places* const places;  // null unless some values depend on the place
  const bool glue;
  std::vector<TrieNode> trie;
  std::vector<uint32_t> order;  // of the list's rules
};

}  // namespace mtfeat
