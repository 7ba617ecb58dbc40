#include "builtin/chart/chart.h"

namespace mtfeat {

Chart::Chart(const Request& request, NgramCache& ngrams)
    : request_(request),
      ngrams_(ngrams),
      length_(int(request.words.size())),
      width_(int(std::min<size_t>(request.settings.span_limit, request.words.size()))),
      cells_(size_t(length_) * (width_ + 1) + 1) {
  for (int feature = 0; feature < kBuiltinCount; ++feature)
    builtin_weights_[feature] = request.weights[request.settings.builtin_names[feature]];
  number_symbols();
  rank_labels();
  for (int size = 1; size <= length_; ++size)
    for (int start = 0; start + size <= length_ && (!start || size <= width_); ++start) fill(start, start + size);
  for (uint32_t node = cell(0, length_).first_node; node < cell(0, length_).last_node; ++node)
    if (nodes_[node].label == goal_label_) goal_ = node;
}

void Chart::number_symbols() {
  goal_label_ = labels_.add(request_.settings.goal);
  for (const WeightedGrammar* each : request_.grammars) {
    const Table& table = each->grammar.table;
    Numbering& numbering = numberings_.emplace_back();
    for (const std::string& word : request_.words) numbering.words.push_back(table.words.find(word));
    for (uint32_t id = 0; id < table.labels.size(); ++id)
      numbering.chart_labels.push_back(labels_.add(table.labels[id]));
    if (!each->grammar.glue && table.labels.find(request_.settings.goal) != kNone) goal_is_glue_only_ = false;
  }
  for (size_t index = 0; index < numberings_.size(); ++index)
    for (uint32_t id = 0; id < labels_.size(); ++id)
      numberings_[index].labels.push_back(grammar_at(index).table.labels.find(label(id)));
}

void Chart::rank_labels() {
  std::vector<std::pair<uint32_t, uint32_t>> unary;
  for (uint32_t index = 0; index < numberings_.size(); ++index) {
    const Grammar& grammar = grammar_at(index);
    for (uint32_t id = 0; id < grammar.table.labels.size(); ++id)
      if (const TrieNode* side = grammar.child(grammar.trie[0], gap_symbol(id)))
        for (const RuleGroup& group : groups(index, *side, kNone))
          unary.emplace_back(numberings_[index].chart_labels[id], group.label);
  }
  ranks_.assign(labels_.size(), 0);
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& [child, parent] : unary) {
      if (ranks_[parent] > ranks_[child]) continue;
      ranks_[parent] = ranks_[child] + 1;
      changed = true;
      if (ranks_[parent] > ranks_.size())
        throw ParseError("rules whose source side is a single gap form a cycle at or below the label " +
                             in_quotes(label(parent)) + ". Remove one of them.", 0);
    }
  }
}

// Only spans from the first word can be longer than the limit.
Chart::Cell& Chart::cell(int start, int end) {
  return cells_[start ? length_ + size_t(start - 1) * width_ + (end - start) : end];
}

bool Chart::applies(uint32_t grammar, int start, int end) const {
  return grammar_at(grammar).glue ? start == 0 : end - start <= width_;
}

void Chart::fill(int start, int end) {
  Cell& here = cell(start, end);
  span_ = {start, end};
  auto root = [&](uint32_t grammar) { return Prefix{grammar, grammar_at(grammar).trie.data(), {kNone, kNone}}; };
  auto advance_over_word = [&](const Prefix& prefix) {
    const uint32_t word = numberings_[prefix.grammar].words[end - 1];
    if (word != kNone && applies(prefix.grammar, start, end)) advance(prefix, Symbol(word), kNone, here);
  };
  if (end - start == 1)
    for (uint32_t grammar = 0; grammar < numberings_.size(); ++grammar) advance_over_word(root(grammar));
  else
    for (const Prefix& prefix : cell(start, end - 1).prefixes) advance_over_word(prefix);
  for (int split = std::max(start + 1, end - width_); split < end; ++split)
    for (const Prefix& prefix : cell(start, split).prefixes)
      if (applies(prefix.grammar, start, end))
        for (uint32_t node = cell(split, end).first_node; node < cell(split, end).last_node; ++node)
          advance_over(prefix, node, here);

  // A finished node starts new prefixes, and through unary rules adds edges to nodes of higher rank.
  here.first_node = uint32_t(nodes_.size());
  while (!pending_.empty()) {
    const auto next = std::min_element(pending_.begin(), pending_.end(),
                                       [&](const Node& a, const Node& b) { return ranks_[a.label] < ranks_[b.label]; });
    next->span = {start, end};
    nodes_.push_back(std::move(*next));
    pending_.erase(next);
    for (uint32_t grammar = 0; grammar < numberings_.size(); ++grammar)
      if (applies(grammar, start, end)) advance_over(root(grammar), uint32_t(nodes_.size() - 1), here);
  }
  here.last_node = uint32_t(nodes_.size());
}

void Chart::advance_over(const Prefix& prefix, uint32_t node, Cell& into) {
  const uint32_t label = numberings_[prefix.grammar].labels[nodes_[node].label];
  if (label != kNone) advance(prefix, gap_symbol(label), node, into);
}

void Chart::advance(const Prefix& prefix, Symbol symbol, uint32_t tail, Cell& into) {
  Prefix longer = prefix;
  longer.node = grammar_at(prefix.grammar).child(*prefix.node, symbol);
  if (!longer.node) return;
  if (tail != kNone) longer.tails[longer.tails[0] != kNone] = tail;
  if (longer.node->child_count) into.prefixes.push_back(longer);
  if (!longer.node->rule_count) return;
  for (const RuleGroup& group : groups(prefix.grammar, *longer.node, match_of(longer))) {
    auto node = std::find_if(pending_.begin(), pending_.end(), [&](const Node& n) { return n.label == group.label; });
    if (node == pending_.end()) node = pending_.insert(node, {{}, group.label, {}});
    node->edges.push_back({&group, {longer.tails[0], longer.tails[1]}});
  }
}

// Which of its source side's matches this is, where values depend on that.
uint32_t Chart::match_of(const Prefix& whole) {
  const Grammar& grammar = grammar_at(whole.grammar);
  if (!grammar.places) return kNone;
  positions_.clear();
  for (int at = span_.first, gap = 0; at < span_.second;) {
    const bool in_gap = gap < kMaxGaps && whole.tails[gap] != kNone && nodes_[whole.tails[gap]].span.first == at;
    positions_.push_back(in_gap ? -1 : at);
    at = in_gap ? nodes_[whole.tails[gap++]].span.second : at + 1;
  }
  return grammar.places->find(grammar.rules.side_of[grammar.order[whole.node->first_rule]], positions_);
}

// Only the source sides that match are ever scored, so a large grammar costs no more than a small one.
const std::vector<RuleGroup>& Chart::groups(uint32_t index, const TrieNode& side, uint32_t match) {
  const auto [found, added] = groups_.try_emplace({&side, match});
  std::vector<RuleGroup>& groups = found->second;
  if (!added) return groups;
  const Grammar& grammar = grammar_at(index);
  for (uint32_t listed : Slice<uint32_t>{grammar.order.data() + side.first_rule, side.rule_count}) {
    const Rule& rule = grammar.rules[listed];
    const uint32_t label = numberings_[index].chart_labels[rule.label];
    if (groups.empty() || groups.back().label != label) groups.push_back({&grammar, label, match, {}});
    double score = request_.grammars[index]->score(listed, match);
    const auto values = builtin_values(grammar, rule);
    for (int feature = 0; feature < kBuiltinCount; ++feature) score += builtin_weights_[feature] * values[feature];
    const double estimate = builtin_weights_[kLanguageModel] * grammar.estimated.estimate(rule, ngrams_);
    groups.back().rules.push_back({&rule, listed, score, score + estimate});
  }
  for (RuleGroup& group : groups) {
    std::vector<ScoredRule>& rules = group.rules;
    const auto kept = rules.begin() + std::min<size_t>(rules.size(), request_.settings.rule_limit);
    auto better = [](const ScoredRule& a, const ScoredRule& b) {
      return a.estimate != b.estimate ? a.estimate > b.estimate : a.index < b.index;
    };
    std::nth_element(rules.begin(), kept, rules.end(), better);
    rules.erase(kept, rules.end());
    std::sort(rules.begin(), rules.end(), better);
  }
  return groups;
}

}  // namespace mtfeat
