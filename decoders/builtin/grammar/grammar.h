// Rules as a search needs them. A `Grammar` puts them under a trie of their source sides. An `EstimatedTable` keeps what the
// models with target history, such as the n-gram model, can work out about them before they have any context.
#pragma once

#include <atomic>
#include <unordered_set>

#include "builtin/history/model.h"
#include "common/column.h"

namespace mtfeat {

constexpr int kMaxArity = 2;

using Span = std::pair<int, int>;

// What a config says of a table.
struct TableSettings {
  // Glue joins only from the first word. A pass-through rule of Moses applies only where no other rule does.
  enum Role { kRules, kGlue, kPassThrough };

  Role role;
  uint32_t span_limit, rule_limit;
  bool is_static;    // Moses ranks such a table's rules for its limits before it reads the sparse weights
  bool has_markers;  // whether it is of Moses's chart, whose rules have <s> and </s> for the ends of the sentence
  // Moses names a table's features after the table. An empty name hides one.
  std::vector<std::string> dense_names;
  std::string prefix;
  std::unordered_set<std::string> unprefixed;

  // Whether the feature is a sparse one of the table's own, and not one that mtfeat added.
  bool is_own_sparse(const Table& table, uint32_t feature) const {
    return feature >= dense_names.size() && !unprefixed.count(std::string(table.features[feature]));
  }

  std::string feature_name(const Table& table, uint32_t feature) const {
    if (feature < dense_names.size()) return dense_names[feature];
    const std::string name(table.features[feature]);
    return unprefixed.count(name) ? name : prefix + name;
  }
};

// A table, with each model's numbers for its words and estimates for its rules. It lasts from one decode to the next, and
// one that is made for a store serves all the store's sentences.
class EstimatedTable {
 public:
  // Throws a ParseError, with the rule's number from 1, for a rule that the search cannot take.
  EstimatedTable(const Table& table, const HistoryModels& models);
  EstimatedTable(const EstimatedTable&) = delete;

  // Where a model may keep its estimate of a rule's first value, which is 0 until it is known. The model is then asked
  // for neither that rule's estimate nor its `add_rule_values`, so they must have nothing else to add.
  // The first value is the first of the model's feature values, such as an n-gram model's log probability.
  std::atomic<float>& estimate(const Rule& rule, size_t model) const { return estimates_of(rule)[model]; }
  [[gnu::always_inline]] void prefetch(const Rule& rule) const { __builtin_prefetch(estimates_of(rule)); }

  const Table& table;
  std::vector<std::vector<Word>> words;  // by model and the table's word

 private:
  std::atomic<float>* estimates_of(const Rule& rule) const {
    return estimates_.data() + (&rule - table.rules.data) * model_count_;
  }

  const size_t model_count_;
  mutable std::vector<std::atomic<float>> estimates_;
};

struct TrieNode {
  Symbol symbol;
  uint32_t first_child, child_count;  // sorted by symbol, so nonterminals come first
  uint32_t first_rule, rule_count;    // in `Grammar::order`, sorted by label
};

class Grammar {
 public:
  Grammar(const EstimatedTable& estimated, const RuleList& rules, Columns columns, const TableSettings& settings);

  // Whether this is a pass-through rule for a word that is to be dropped, which has the empty word as its target.
  bool drops_word(const Rule& rule) const {
    return settings.role == TableSettings::kPassThrough && has_empty_target(rule);
  }

  // The target side without the sentence markers, which the searches add by themselves.
  Slice<Symbol> target(const Rule& rule) const {
    const bool is_plain = !settings.has_markers && settings.role != TableSettings::kPassThrough;
    return is_plain ? table.target(rule) : trimmed_target(rule);
  }

  // Which of a source side's matches has these positions, with -1 for a nonterminal. There must be `applications`.
  uint32_t match_at(const TrieNode& side, const std::vector<int32_t>& positions) const {
    return applications->find(rules.side_of[order[side.first_rule]], positions);
  }

  bool has_nonterminal_child(const TrieNode& node) const { return node.child_count && trie[node.first_child].symbol < 0; }
  bool has_word_child(const TrieNode& node) const {
    return node.child_count && trie[node.first_child + node.child_count - 1].symbol >= 0;
  }

  const TrieNode* child(const TrieNode& node, Symbol symbol) const {
    const TrieNode* first = trie.data() + node.first_child;
    const TrieNode* const last = first + node.child_count;
    // This settles the search for a nonterminal where there is one label.
    if (first != last && first->symbol >= symbol) return first->symbol == symbol ? first : nullptr;
    first = std::lower_bound(first, last, symbol, [](const TrieNode& n, Symbol s) { return n.symbol < s; });
    return first != last && first->symbol == symbol ? first : nullptr;
  }

  const EstimatedTable& estimated;
  const Table& table;
  const RuleList& rules;
  const Columns columns;
  const RuleApplications* const applications;  // null unless some feature is span-specific
  const TableSettings& settings;
  const uint32_t start_marker, end_marker;  // the table's words, or kNone
  std::vector<TrieNode> trie;
  std::vector<uint32_t> order;  // of the list's rules

 private:
  // These are defined out of line, which keeps their callers small in the searches' inner loops.
  [[gnu::cold]] bool has_empty_target(const Rule& rule) const;
  Slice<Symbol> trimmed_target(const Rule& rule) const;
};

}  // namespace mtfeat
