// A parsed grammar: a trie of source sides over flat arrays of rules, used straight from its bytes.
#pragma once

#include <algorithm>

#include "language_model.h"

namespace mtfeat {

// A word's number, or a gap: on the source side -1 - its label, on the target side -1 - its source position.
using Symbol = int32_t;
constexpr int kMaxGaps = 2;

inline Symbol gap_symbol(uint32_t number) { return -1 - Symbol(number); }
inline uint32_t gap_number(Symbol symbol) { return uint32_t(-1 - symbol); }

struct Rule {
  uint32_t target;  // offsets into the grammar's arrays
  uint32_t values;
  uint32_t names;  // shared by all rules with the same features in the same order
  float lm_estimate;  // of the target's words, each run of them without context
  uint16_t label, feature_count;
  uint8_t target_size, source_words, gaps, unknown_words;
};

struct TrieNode {
  Symbol symbol;
  uint32_t first_child, child_count;  // sorted by symbol, so gaps come first
  uint32_t first_rule, rule_count;    // sorted by label
};

struct Grammar {
  // The bytes are a GrammarParser's, and outlive the grammar.
  explicit Grammar(std::string_view bytes) {
    BlobReader blob(bytes);
    words.read(blob), labels.read(blob), features.read(blob);
    blob.read(lm_words), blob.read(trie), blob.read(rules), blob.read(targets), blob.read(names), blob.read(values);
  }

  const TrieNode* child(const TrieNode& node, Symbol symbol) const {
    const TrieNode *first = trie.data + node.first_child, *last = first + node.child_count;
    first = std::lower_bound(first, last, symbol, [](const TrieNode& n, Symbol s) { return n.symbol < s; });
    return first != last && first->symbol == symbol ? first : nullptr;
  }

  Array<Symbol> target(const Rule& rule) const { return {targets.data + rule.target, rule.target_size}; }

  Vocabulary words, labels, features;
  Array<Word> lm_words;
  Array<TrieNode> trie;
  Array<Rule> rules;
  Array<Symbol> targets;
  Array<uint32_t> names;
  Array<float> values;
};

}  // namespace mtfeat
