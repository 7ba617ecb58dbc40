// Gives each rule its weighted score, and the models' estimate for its words without context.
#include "builtin/rule_scorer.h"

#include "builtin/grammar/best_rules.h"

namespace mtfeat {
namespace {

// Where a whole grammar is ranked, the models estimate so many rules at once, and so many rules' values are fetched ahead.
constexpr size_t kRulesInBatch = 256;
constexpr size_t kValuesAhead = 16;
// A larger grammar may well be one that was never filtered for its sentence.
constexpr size_t kMostRulesRankedWhole = 1 << 17;

// Fetches the columns' values of a side's rules, which mostly follow each other.
[[gnu::always_inline]] inline void prefetch_columns(const Grammar& grammar, const TrieNode& side) {
  constexpr size_t kValuesInCacheLine = 8;
  for (const Column* column : grammar.columns) {
    if (column->level != Column::kByRule) continue;
    for (size_t at = 0; at < side.rule_count; at += kValuesInCacheLine)
      __builtin_prefetch(column->dense.data() + grammar.order[side.first_rule + at] * column->width);
  }
}

template <class Item>
void prefetch_all(const std::vector<Item>& items) {
  for (size_t at = 0; at < items.size(); at += 64 / sizeof(Item)) __builtin_prefetch(&items[at]);
}

}  // namespace

RuleScorer::RuleScorer(const Request& request) : request(request) {
  for (int count = 0; count < kCounts; ++count) count_weights[count] = request.settings.counts[count].weight(request.weights);
  for (const auto& [model, features] : request.settings.models) {
    std::vector<double> weights;
    for (const ScaledFeature& feature : features) weights.push_back(feature.weight(request.weights));
    models.add(*model, weights, request.words);
  }
  for (const WeightedGrammar* each : request.grammars) {
    WholeGrammar& whole = whole_.emplace_back();
    const bool is_small = each->grammar.rules.size() <= kMostRulesRankedWhole;
    if (each->is_for_one_sentence && is_small && !each->grammar.applications) rank_whole(*each, whole);
  }
}

Slice<ScoredRule> RuleScorer::placed(const RuleGroup& group, Span span) {
  if (!models.has_span_specific()) return group.rules;
  placed_.assign(group.rules.begin(), group.rules.end());
  for (ScoredRule& rule : placed_) rule.estimate += models.estimate({*group.grammar, *rule.rule, span}, true);
  std::sort(placed_.begin(), placed_.end(), better);
  return {placed_.data(), placed_.size()};
}

// Nearly all of a sentence's own rules match. Taken in order, they can be fetched from their table before they are needed.
void RuleScorer::rank_whole(const WeightedGrammar& weighted, WholeGrammar& whole) {
  const Grammar& grammar = weighted.grammar;
  prefetch_all(grammar.rules.ids);
  whole.starts.reserve(grammar.trie.size() + 1);
  whole.groups.reserve(grammar.rules.sides.size());
  whole.rules.reset(new ScoredRule[grammar.rules.size()]);
  ScoredRule* room = whole.rules.get();
  size_t estimated_rules = 0;
  for (const TrieNode& side : grammar.trie) {
    whole.starts.push_back(uint32_t(whole.groups.size()));
    if (!side.rule_count) continue;
    if (side.first_rule + side.rule_count > estimated_rules) {
      const size_t count = std::max<size_t>(side.rule_count, std::min(kRulesInBatch, grammar.order.size() - side.first_rule));
      if (models.keep_estimates(grammar, {&grammar.order[side.first_rule], count})) estimated_rules = side.first_rule + count;
    }
    score<true>(weighted, side, kNone);
    room = rank(weighted, kNone, room, whole.groups);
  }
  whole.starts.push_back(uint32_t(whole.groups.size()));
}

// Only the source sides that match are ever scored, so a large grammar costs no more than a small one.
Slice<RuleGroup> RuleScorer::shared_groups(size_t grammar, const TrieNode& side, uint32_t match) {
  if (!side.rule_count) return {};
  const WeightedGrammar& weighted = *request.grammars[grammar];
  const uint64_t key = mix(uint64_t(&side - weighted.grammar.trie.data()) << 32 | match);
  std::unique_lock lock(weighted.groups_mutex);
  if (const uint32_t number = weighted.group_numbers[key]; number != kNone) return weighted.groups[number];
  lock.unlock();
  models.keep_estimates(weighted.grammar, {&weighted.grammar.order[side.first_rule], side.rule_count});
  score<false>(weighted, side, match);
  ranked_.clear();
  ranked_rules_.resize(scored_.size());
  rank(weighted, match, ranked_rules_.data(), ranked_);
  lock.lock();
  for (RuleGroup& group : ranked_) group.rules = weighted.arena.copy(group.rules);
  weighted.group_numbers[key] = uint32_t(weighted.groups.size());
  return weighted.groups.emplace_back(weighted.arena.copy<RuleGroup>({ranked_.data(), ranked_.size()}));
}

// Fills `scored_`. `kIsInOrder` says that the next side follows. Several short loops run faster than one long one.
template <bool kIsInOrder>
void RuleScorer::score(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match) {
  prefetch_columns(weighted.grammar, side);
  score_table_values<kIsInOrder>(weighted, side);
  add_column_values(weighted, match);
  add_counts(weighted.grammar);
  if (!add_kept_estimates(weighted.grammar)) ask_models(weighted.grammar);
}

template <bool kIsInOrder>
void RuleScorer::score_table_values(const WeightedGrammar& weighted, const TrieNode& side) {
  const Grammar& grammar = weighted.grammar;
  const uint32_t* const listed = grammar.order.data() + side.first_rule;
  auto prefetch_values = [&](const Rule& rule) {
    __builtin_prefetch(grammar.table.values(rule));
    grammar.estimated.prefetch(rule);
  };
  for (size_t at = 0; at < side.rule_count && !kIsInOrder; ++at) prefetch_values(grammar.rules[listed[at]]);
  const bool fetches_ahead = kIsInOrder && side.first_rule + side.rule_count + 2 * kValuesAhead <= grammar.order.size();

  scored_.resize(side.rule_count);
  ScoredRule* const scored = scored_.data();
  const double* const weights = weighted.weights.data();
  uint32_t name_list = kNone;  // most rules have that of the rule before
  Slice<uint32_t> names;
  for (size_t at = 0, count = side.rule_count; at < count; ++at) {
    if (fetches_ahead) {
      __builtin_prefetch(&grammar.rules[listed[at + 2 * kValuesAhead]]);
      prefetch_values(grammar.rules[listed[at + kValuesAhead]]);
    }
    const Rule& rule = grammar.rules[listed[at]];
    if (rule.names != name_list) {
      name_list = rule.names;
      names = grammar.table.names(rule);
    }
    const double* const values = grammar.table.values(rule);
    double score = 0;
#pragma GCC unroll 8
    for (size_t name = 0; name < names.size; ++name) score += weights[names[name]] * values[name];
    scored[at].rule = &rule;
    scored[at].index = listed[at];
    scored[at].score = score;
  }
}

void RuleScorer::add_column_values(const WeightedGrammar& weighted, uint32_t match) {
  const Grammar& grammar = weighted.grammar;
  for (size_t at = 0; at < grammar.columns.size(); ++at) {
    const Column& column = *grammar.columns[at];
    const double* const weights = weighted.column_weights[at].data();
    for (ScoredRule& rule : scored_) {
      auto add = [&](size_t name, double value) { rule.score += weights[name] * value; };
      column.for_each(column.row(grammar.rules, rule.index, match), add);
    }
  }
}

// Also notes the rules' target sides.
void RuleScorer::add_counts(const Grammar& grammar) {
  const double word_weight = count_weights[kTargetWords];
  for (ScoredRule& rule : scored_) {
    const Slice<Symbol> target = grammar.target(*rule.rule);
    rule.target_symbols = target.data;
    rule.target_size = uint32_t(target.size);
    rule.score += word_weight * target_words(grammar, *rule.rule);
  }
  // A side's rules differ in no count but the first.
  static_assert(kTargetWords == 0);
  for (int count = 1; count < kCounts; ++count) {
    if (!count_weights[count]) continue;
    const double term = count_weights[count] * rule_counts(grammar, *scored_[0].rule)[count];
    for (ScoredRule& rule : scored_) rule.score += term;
  }
}

// N-gram models have kept all that they would say of most rules. Returns whether that is so for all models and rules.
bool RuleScorer::add_kept_estimates(const Grammar& grammar) {
  bool is_estimated = !models.has_span_specific() && models.size() == models.stateful().size();
  for (ScoredRule& rule : scored_) {
    double kept_estimates = 0;
    for (const Scorers::Model& model : models.stateful()) {
      const float kept = grammar.estimated.estimate(*rule.rule, model.index).load(std::memory_order_relaxed);
      is_estimated &= kept != 0;
      if (model.weights[0]) kept_estimates += model.weights[0] * kept;
    }
    rule.estimate = rule.score + kept_estimates;
  }
  return is_estimated;
}

// Completes `scored_` where some model has not kept all its estimates.
void RuleScorer::ask_models(const Grammar& grammar) {
  for (ScoredRule& rule : scored_) {
    if (grammar.drops_word(*rule.rule)) continue;
    const Application application{grammar, *rule.rule, {}, rule.target()};
    WeightedSum sum{rule.score};
    models.add_rule_values(application, sum);
    rule.score = sum.score;
    rule.estimate = sum.score + models.estimate(application, false);
  }
}

// Adds a group for each label in `scored_`. Their rules are written to `room`, of which the rest is returned.
ScoredRule* RuleScorer::rank(const WeightedGrammar& weighted, uint32_t match, ScoredRule* room, std::vector<RuleGroup>& groups) {
  const Grammar& grammar = weighted.grammar;
  const size_t limit = grammar.settings.rule_limit;
  if (grammar.settings.is_static && weighted.has_sparse_weights) {
    auto better_without_sparse = [&](ScoredRule a, ScoredRule b) {
      a.estimate -= weighted.sparse_score(*a.rule);
      b.estimate -= weighted.sparse_score(*b.rule);
      return better(a, b);
    };
    keep_best(scored_, limit, better_without_sparse);
  }
  // Moses's table-limit is for all of a side's rules, whatever their left-hand labels.
  if (grammar.settings.has_markers) keep_best(scored_, limit, better);

  for (auto first = scored_.begin(); first != scored_.end();) {
    const uint32_t label = first->rule->label;
    auto has_label = [&](const ScoredRule& rule) { return rule.rule->label == label; };
    const auto last = has_label(scored_.back()) ? scored_.end() : std::partition_point(first, scored_.end(), has_label);
    const size_t count = last - first;
    const size_t kept = std::min(limit, count);
    copy_best(&*first, count, kept, room);
    __builtin_prefetch(room->target_symbols);  // the search will read it, and it lies in a large table
    groups.emplace_back() = {&grammar, label, match, room->estimate, {room, kept}};
    room += kept;
    first = last;
  }
  return room;
}

}  // namespace mtfeat
