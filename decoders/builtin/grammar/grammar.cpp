// Builds the trie of a grammar's source sides, and keeps the models' estimates for its rules.
#include "builtin/grammar/grammar.h"

#include <numeric>

namespace mtfeat {
namespace {

constexpr uint32_t kWordsAhead = 8;

// The numbers of a list's rules, grouped by source side with a counting sort.
class RulesBySide {
 public:
  explicit RulesBySide(const RuleList& rules) : starts_(rules.sides.size() + 1), rules_(rules.size()) {
    for (uint32_t side : rules.side_of) ++starts_[side];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (uint32_t rule = uint32_t(rules.size()); rule--;) rules_[--starts_[rules.side_of[rule]]] = rule;
  }

  Slice<uint32_t> operator[](uint32_t side) const { return {rules_.data() + starts_[side], starts_[side + 1] - starts_[side]}; }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> rules_;
};

}  // namespace

EstimatedTable::EstimatedTable(const Table& table, const HistoryModels& models)
    : table(table), model_count_(models.size()), estimates_(table.rules.size * models.size()) {
  for (size_t id = 0; id < table.rules.size; ++id) {
    if (table.rules[id].arity > kMaxArity)
      throw ParseError("the built-in decoder takes at most two nonterminals in a rule. Use cdec for more.", id + 1);
    if (table.rules[id].indented)
      throw ParseError("to cdec an indented rule is a coarse-to-fine refinement, which is not supported. Unindent it.", id + 1);
  }
  for (const HistoryModel* model : models) {
    std::vector<Word>& numbers = words.emplace_back();
    for (uint32_t id = 0; id < table.words.size(); ++id) {
      if (id + kWordsAhead < table.words.size()) model->prefetch_word(table.words[id + kWordsAhead]);
      numbers.push_back(model->word(table.words[id]));
    }
  }
}

bool Grammar::has_empty_target(const Rule& rule) const { return table.words[table.target(rule)[0]].empty(); }

Slice<Symbol> Grammar::trimmed_target(const Rule& rule) const {
  Slice<Symbol> symbols = table.target(rule);
  if (drops_word(rule)) symbols.size = 0;
  if (symbols.size && symbols[0] >= 0 && uint32_t(symbols[0]) == start_marker) {
    ++symbols.data;
    --symbols.size;
  }
  if (symbols.size && symbols.end()[-1] >= 0 && uint32_t(symbols.end()[-1]) == end_marker) --symbols.size;
  return symbols;
}

// Breadth first over the sorted sides, so that a node's children are neighbours.
Grammar::Grammar(const EstimatedTable& estimated, const RuleList& rules, Columns given, const TableSettings& settings)
    : estimated(estimated),
      table(rules.table),
      rules(rules),
      columns(std::move(given)),
      applications(applications_of(columns)),
      settings(settings),
      start_marker(settings.has_markers ? table.words.find("<s>") : kNone),
      end_marker(settings.has_markers ? table.words.find("</s>") : kNone),
      trie(1) {
  for (const Column* column : columns) column->require_rows(rules);
  const RulesBySide by_side(rules);
  std::vector<Slice<Symbol>> sources;
  for (size_t side = 0; side < rules.sides.size(); ++side) sources.push_back(rules.source(side));
  std::vector<uint32_t> sides(sources.size());
  std::iota(sides.begin(), sides.end(), 0);
  std::stable_sort(sides.begin(), sides.end(), [&](uint32_t a, uint32_t b) {
    return std::lexicographical_compare(sources[a].begin(), sources[a].end(), sources[b].begin(), sources[b].end());
  });
  order.reserve(rules.size());
  struct Range {
    size_t first, last, depth;
  };
  std::vector<Range> ranges{{0, sides.size(), 0}};
  for (size_t node = 0; node < trie.size(); ++node) {
    auto [first, last, depth] = ranges[node];
    const size_t first_rule = order.size();
    const size_t first_child = trie.size();
    for (; first != last && sources[sides[first]].size == depth; ++first)
      order.insert(order.end(), by_side[sides[first]].begin(), by_side[sides[first]].end());
    if (table.labels.size() > 1)
      std::stable_sort(order.begin() + first_rule, order.end(),
                       [&](uint32_t a, uint32_t b) { return rules[a].label < rules[b].label; });
    while (first != last) {
      const size_t start = first;
      const Symbol symbol = sources[sides[start]][depth];
      while (first != last && sources[sides[first]][depth] == symbol) ++first;
      trie.push_back({symbol, 0, 0, 0, 0});
      ranges.push_back({start, first, depth + 1});
    }
    trie[node] = {trie[node].symbol, uint32_t(first_child), uint32_t(trie.size() - first_child),
                  uint32_t(first_rule), uint32_t(order.size() - first_rule)};
  }
}

}  // namespace mtfeat
