// Gives each rule its weighted score, and the models' estimate for its words without context.
#include "builtin/rule_scorer.h"

namespace mtfeat {
namespace {

constexpr size_t kRulesAhead = 6;  // of the one being scored, whose n-grams are being fetched meanwhile

constexpr auto better = [](const ScoredRule& a, const ScoredRule& b) {
  return a.estimate != b.estimate ? a.estimate > b.estimate : a.index < b.index;
};

// Leaves the best `limit` rules, in the order that they had.
template <class Better>
void keep_best(std::vector<ScoredRule>& rules, size_t limit, Better is_better) {
  if (rules.size() <= limit) return;
  std::vector<ScoredRule> ranked = rules;
  std::nth_element(ranked.begin(), ranked.begin() + limit, ranked.end(), is_better);
  auto is_pruned = [&](const ScoredRule& rule) { return !is_better(rule, ranked[limit]); };
  rules.erase(std::remove_if(rules.begin(), rules.end(), is_pruned), rules.end());
}

}  // namespace

RuleScorer::RuleScorer(const Request& request) : request(request) {
  for (int count = 0; count < kCounts; ++count) count_weights[count] = request.settings.counts[count].weight(request.weights);
  for (const auto& [model, features] : request.settings.models) {
    std::vector<double> weights;
    for (const ScaledFeature& feature : features) weights.push_back(feature.weight(request.weights));
    models.add(*model, weights, request.words);
    if (model->is_span_specific()) has_span_specific_model_ = true;
  }
}

Slice<ScoredRule> RuleScorer::placed(const RuleGroup& group, Span span) {
  if (!has_span_specific_model_) return group.rules;
  placed_.assign(group.rules.begin(), group.rules.end());
  for (ScoredRule& rule : placed_) rule.estimate += models.estimate({*group.grammar, *rule.rule, span}, true);
  std::sort(placed_.begin(), placed_.end(), better);
  return {placed_.data(), placed_.size()};
}

// Only the source sides that match are ever scored, so a large grammar costs no more than a small one.
Slice<RuleGroup> RuleScorer::shared_groups(size_t grammar, const TrieNode& side, uint32_t match) {
  const WeightedGrammar& weighted = *request.grammars[grammar];
  const uint64_t key = mix(uint64_t(&side - weighted.grammar.trie.data()) << 32 | match);
  std::unique_lock lock(weighted.groups_mutex);
  if (const uint32_t number = weighted.group_numbers[key]; number != kNone) return weighted.groups[number];
  lock.unlock();
  rank(weighted, side, match);
  lock.lock();
  weighted.group_numbers[key] = uint32_t(weighted.groups.size());
  for (RuleGroup& group : ranked_) group.rules = weighted.arena.copy(group.rules);
  return weighted.groups.emplace_back(weighted.arena.copy<RuleGroup>({ranked_.data(), ranked_.size()}));
}

// Fills `scored_`, first by the rules' own values and then by the models.
void RuleScorer::score(const WeightedGrammar& weighted, Slice<uint32_t> listed, uint32_t match) {
  const Grammar& grammar = weighted.grammar;
  for (uint32_t rule : listed) {  // they lie in a large table
    __builtin_prefetch(grammar.table.values(grammar.rules[rule]));
    grammar.estimated.prefetch(grammar.rules[rule]);
  }
  scored_.resize(listed.size);
  for (size_t at = 0; at < listed.size; ++at) {
    const Rule& rule = grammar.rules[listed[at]];
    double score = weighted.score(listed[at], match);
    const auto counts = rule_counts(grammar, rule);
    for (int count = 0; count < kCounts; ++count) score += count_weights[count] * counts[count];
    const Slice<Symbol> target = grammar.target(rule);
    scored_[at] = {&rule, target.data, uint32_t(target.size), listed[at], score, score};
  }

  auto application = [&](const ScoredRule& rule) { return Application{grammar, *rule.rule, {}, rule.target()}; };
  // A side's rules are estimated together, so the first tells whether an earlier decode has done that.
  const bool is_new = models.prefetch_estimate(application(scored_[0]));
  size_t prefetched = is_new ? 1 : listed.size;
  for (size_t at = 0; at < listed.size; ++at) {
    for (; prefetched < std::min(at + kRulesAhead, listed.size); ++prefetched)
      models.prefetch_estimate(application(scored_[prefetched]));
    ScoredRule& rule = scored_[at];
    if (grammar.drops_word(*rule.rule)) continue;
    WeightedSum sum{rule.score};
    models.add_rule_values(application(rule), sum);
    rule.score = sum.score;
    rule.estimate = sum.score + models.estimate(application(rule), false);
  }
}

// Fills `ranked_`.
void RuleScorer::rank(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match) {
  const Grammar& grammar = weighted.grammar;
  const size_t limit = grammar.settings.rule_limit;
  ranked_.clear();
  if (!side.rule_count) return;
  score(weighted, {grammar.order.data() + side.first_rule, side.rule_count}, match);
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
    const auto last = std::partition_point(first, scored_.end(), [&](const ScoredRule& rule) { return rule.rule->label == label; });
    const auto last_kept = first + std::min<size_t>(limit, last - first);
    std::nth_element(first, last_kept, last, better);
    std::sort(first, last_kept, better);
    __builtin_prefetch(first->target_symbols);  // the search will read it, and it lies in a large table
    ranked_.push_back({&grammar, label, match, first->estimate, {&*first, size_t(last_kept - first)}});
    first = last;
  }
}

}  // namespace mtfeat
