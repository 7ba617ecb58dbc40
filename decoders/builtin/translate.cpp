// One sentence, from its words to texts and feature values.
#include "builtin/kbest.h"

namespace mtfeat {
namespace {

// A feature gets its column when it first fires, since a grammar may name millions.
class FeatureNumbers {
 public:
  explicit FeatureNumbers(const SearchSettings& settings) {
    for (int feature = 0; feature < kBuiltinCount; ++feature) {
      const std::string& name = settings.builtin_names[feature];
      builtin_[feature] = name.empty() ? kNone : names_.add(name);
    }
  }

  void add(const Arc& arc, std::vector<double>& row) {
    const Grammar& grammar = *arc.grammar;
    auto add_value = [&](uint32_t column, double value) {
      if (column >= row.size()) row.resize(column + 1);
      row[column] += value;
    };
    const Slice<uint32_t> names = grammar.table.names(*arc.rule);
    std::vector<uint32_t>& columns = by_name_list_[names.data];
    for (size_t i = columns.size(); i < names.size; ++i) columns.push_back(names_.add(grammar.table.features[names[i]]));
    for (size_t i = 0; i < names.size; ++i) add_value(columns[i], grammar.table.values(*arc.rule)[i]);
    for (const Column* column : grammar.columns)
      column->for_each(column->row(grammar.rules, arc.index, arc.match),
                       [&](size_t name, double value) { add_value(names_.add(column->names[name]), value); });
    auto values = builtin_values(grammar, *arc.rule);
    values[kLanguageModel] = arc.lm_score;
    for (int feature = 0; feature < kBuiltinCount; ++feature)
      if (builtin_[feature] != kNone) add_value(builtin_[feature], values[feature]);
  }

  const Vocabulary& names() const { return names_; }

 private:
  Vocabulary names_;
  std::array<uint32_t, kBuiltinCount> builtin_;
  std::unordered_map<const uint32_t*, std::vector<uint32_t>> by_name_list_;
};

class ListReader {
 public:
  ListReader(const Request& request, const Chart& chart, const Forest& forest)
      : request_(request), chart_(chart), forest_(forest), kbest_(forest, request.unique), columns_(request.settings) {}

  Translations read() {
    Translations result;
    std::vector<std::vector<double>> rows;
    const uint32_t goal = uint32_t(forest_.hypotheses.size() - 1);
    for (size_t rank = 0; rank < request_.k; ++rank) {
      const Derivation* derivation = kbest_.find(goal, rank);
      if (!derivation) break;
      result.scores.push_back(derivation->score);
      collect(*derivation, result.texts.emplace_back(), rows.emplace_back());
      if (request_.derivation) list_rules(*kbest_.find(goal, rank), result.derivations.emplace_back(), result.applied, goal);
    }
    const Vocabulary& names = columns_.names();
    for (uint32_t id = 0; id < names.size(); ++id) result.names.emplace_back(names[id]);
    for (std::vector<double>& row : rows) {
      row.resize(names.size());
      result.features.insert(result.features.end(), row.begin(), row.end());
    }
    return result;
  }

 private:
  void collect(Derivation derivation, std::string& text, std::vector<double>& row) {
    const Arc& arc = forest_.arcs[derivation.arc];
    columns_.add(arc, row);
    for (Symbol symbol : arc.grammar->table.target(*arc.rule)) {
      if (symbol < 0) {
        collect(*kbest_.find(arc.tails[gap_number(symbol)], derivation.ranks[gap_number(symbol)]), text, row);
      } else {
        if (!text.empty()) text += ' ';
        text += arc.grammar->table.words[symbol];
      }
    }
  }

  const Node& node_of(uint32_t hypothesis) const { return chart_.nodes()[forest_.hypotheses[hypothesis].node]; }

  std::string gap_text(const Arc& arc, uint32_t gap) const {
    return "[" + std::string(chart_.label(node_of(arc.tails[gap]).label)) + "," + std::to_string(gap + 1) + "]";
  }

  void list_rules(Derivation derivation, std::vector<uint32_t>& numbers, std::vector<AppliedRule>& applied,
                  uint32_t hypothesis) {
    const Arc& arc = forest_.arcs[derivation.arc];
    std::array<uint32_t, 1 + kMaxGaps> nodes{forest_.hypotheses[hypothesis].node};
    for (int gap = 0; gap < arc.rule->gaps; ++gap) nodes[1 + gap] = forest_.hypotheses[arc.tails[gap]].node;
    const auto [known, added] = applied_.try_emplace({arc.rule, nodes}, uint32_t(applied.size()));
    if (added) applied.push_back(describe(arc, node_of(hypothesis)));
    numbers.push_back(known->second);
    for (int gap = 0; gap < arc.rule->gaps; ++gap)
      list_rules(*kbest_.find(arc.tails[gap], derivation.ranks[gap]), numbers, applied, arc.tails[gap]);
  }

  AppliedRule describe(const Arc& arc, const Node& node) const {
    const int64_t index = arc.grammar == &request_.grammars[0]->grammar ? int64_t(arc.index) : -1;
    AppliedRule applied{node.span, {}, "[" + std::string(chart_.label(node.label)) + "] |||", index};
    for (int position = node.span.first; position < node.span.second;) {
      const uint32_t gap = uint32_t(applied.gaps.size());
      if (gap < arc.rule->gaps && node_of(arc.tails[gap]).span.first == position) {
        applied.text += " " + gap_text(arc, gap);
        position = applied.gaps.emplace_back(node_of(arc.tails[gap]).span).second;
      } else {
        applied.text += " " + request_.words[position++];
      }
    }
    applied.text += " |||";
    for (Symbol symbol : arc.grammar->table.target(*arc.rule))
      applied.text += " " + (symbol < 0 ? gap_text(arc, gap_number(symbol)) : std::string(arc.grammar->table.words[symbol]));
    return applied;
  }

  const Request& request_;
  const Chart& chart_;
  const Forest& forest_;
  KBest kbest_;
  FeatureNumbers columns_;
  std::map<std::pair<const Rule*, std::array<uint32_t, 1 + kMaxGaps>>, uint32_t> applied_;  // by rule and nodes
};

}  // namespace

Translations translate(const Request& request) {
  NgramCache ngrams(request.model);
  const Chart chart(request, ngrams);
  if (chart.goal() == kNone) return {};
  const Forest forest = prune_cubes(request, chart, ngrams);
  return ListReader(request, chart, forest).read();
}

}  // namespace mtfeat
