#include "builtin/rule_scorer.h"

namespace mtfeat {
namespace {

constexpr size_t kRulesAhead = 6;  // of the one being scored, whose data is being fetched meanwhile

constexpr auto better = [](const ScoredRule& a, const ScoredRule& b) {
  return a.estimate != b.estimate ? a.estimate > b.estimate : a.index < b.index;
};

// Leaves the best `limit` rules of a source side, whatever their left-hand labels, as Moses's table-limit does.
template <class Better>
void limit_across_labels(std::vector<RuleGroup>& groups, size_t limit, Better is_better) {
  std::vector<ScoredRule> all;
  for (const RuleGroup& group : groups) all.insert(all.end(), group.rules.begin(), group.rules.end());
  if (all.size() <= limit) return;
  std::nth_element(all.begin(), all.begin() + limit, all.end(), is_better);
  const ScoredRule best_pruned = all[limit];
  auto is_pruned = [&](const ScoredRule& rule) { return !is_better(rule, best_pruned); };
  for (RuleGroup& group : groups)
    group.rules.erase(std::remove_if(group.rules.begin(), group.rules.end(), is_pruned), group.rules.end());
  auto is_empty = [](const RuleGroup& group) { return group.rules.empty(); };
  groups.erase(std::remove_if(groups.begin(), groups.end(), is_empty), groups.end());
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

const std::vector<ScoredRule>& RuleScorer::placed(const RuleGroup& group, Span span) {
  if (!has_span_specific_model_) return group.rules;
  placed_ = group.rules;
  for (ScoredRule& rule : placed_) rule.estimate += models.estimate({*group.grammar, *rule.rule, span}, true);
  std::sort(placed_.begin(), placed_.end(), better);
  return placed_;
}

// Only the source sides that match are ever scored, so a large grammar costs no more than a small one.
const std::vector<RuleGroup>& RuleScorer::groups(size_t grammar, const TrieNode& side, uint32_t match) {
  const WeightedGrammar& weighted = *request.grammars[grammar];
  const uint64_t key = mix(uint64_t(&side - weighted.grammar.trie.data()) << 32 | match);
  std::unique_lock lock(weighted.groups_mutex);
  if (const uint32_t number = weighted.group_numbers[key]; number != kNone) return weighted.groups[number];
  lock.unlock();
  std::vector<RuleGroup> ranked = rank(weighted, side, match);
  lock.lock();
  weighted.group_numbers[key] = uint32_t(weighted.groups.size());
  return weighted.groups.emplace_back(std::move(ranked));
}

inline ScoredRule RuleScorer::score(const WeightedGrammar& weighted, uint32_t listed, uint32_t match) {
  const Grammar& grammar = weighted.grammar;
  const Rule& rule = grammar.rules[listed];
  WeightedSum sum{weighted.score(listed, match)};
  const auto counts = rule_counts(grammar, rule);
  for (int count = 0; count < kCounts; ++count) sum.score += count_weights[count] * counts[count];
  const Application application{grammar, rule};
  double estimate = 0;
  if (!grammar.drops_word(rule)) {
    models.add_rule_values(application, sum);
    estimate = models.estimate(application, false);
  }
  const Slice<Symbol> target = application.target();
  return {&rule, target.data, uint32_t(target.size), listed, sum.score, sum.score + estimate};
}

std::vector<RuleGroup> RuleScorer::rank(const WeightedGrammar& weighted, const TrieNode& side, uint32_t match) {
  const Grammar& grammar = weighted.grammar;
  if (!side.rule_count) return {};
  const Slice<uint32_t> listed{grammar.order.data() + side.first_rule, side.rule_count};
  std::vector<RuleGroup> groups;
  // A side's rules are estimated together, so the first tells whether an earlier decode has done that.
  const bool is_new = models.prefetch_estimate({grammar, grammar.rules[listed[0]]});
  size_t prefetched = 1;
  for (size_t at = 0; at < listed.size; ++at) {
    for (; prefetched < std::min(at + kRulesAhead, listed.size); ++prefetched) {
      const Rule& later = grammar.rules[listed[prefetched]];
      __builtin_prefetch(grammar.table.values(later));
      if (is_new) models.prefetch_estimate({grammar, later});
    }
    const uint32_t label = grammar.rules[listed[at]].label;
    if (groups.empty() || groups.back().label != label) {
      auto has_label = [&](uint32_t rule) { return grammar.rules[rule].label == label; };
      groups.push_back({&grammar, label, match, {}});
      groups.back().rules.reserve(std::partition_point(&listed[at], listed.end(), has_label) - &listed[at]);
    }
    groups.back().rules.push_back(score(weighted, listed[at], match));
  }
  if (grammar.settings.is_static && weighted.has_sparse_weights && side.rule_count > grammar.settings.rule_limit) {
    auto better_without_sparse = [&](ScoredRule a, ScoredRule b) {
      a.estimate -= weighted.sparse_score(*a.rule);
      b.estimate -= weighted.sparse_score(*b.rule);
      return better(a, b);
    };
    limit_across_labels(groups, grammar.settings.rule_limit, better_without_sparse);
  }
  for (RuleGroup& group : groups) {
    std::vector<ScoredRule>& rules = group.rules;
    if (rules.size() > grammar.settings.rule_limit) {
      const auto kept = rules.begin() + grammar.settings.rule_limit;
      std::nth_element(rules.begin(), kept, rules.end(), better);
      rules.erase(kept, rules.end());
      rules.shrink_to_fit();
    }
    std::sort(rules.begin(), rules.end(), better);
  }
  if (grammar.settings.has_markers && groups.size() > 1)
    limit_across_labels(groups, grammar.settings.rule_limit, better);
  return groups;
}

}  // namespace mtfeat
