// Finds the source sides that match each span, by CYK+ parsing, and ranks each side's rules.
#include "builtin/chart/chart.h"

namespace mtfeat {

Chart::Chart(RuleScorer& scorer)
    : scorer_(scorer),
      request_(scorer.request),
      markers_(request_.settings.search == SearchSettings::kMarkedChart),
      length_(int(request_.words.size()) + 2 * markers_) {
  for (const WeightedGrammar* each : request_.grammars)
    if (const TableSettings& table = each->grammar.settings; table.role != TableSettings::kGlue)
      width_ = std::max(width_, int(std::min<uint32_t>(table.span_limit, length_)));
  cells_.resize(size_t(length_) * (width_ + 1) + 1);
  edges_.reserve(cells_.size() * kUsualEdges);
  number_symbols();
  rank_labels();
  pending_edges_.resize(labels_.size());
  // Spans with one start follow each other. They share words and tails, which so stay in the processor's cache.
  for (int start = length_; start--;)
    for (int end = start + 1; end <= length_ && (!start || end - start <= width_); ++end) fill(start, end);
  const Range whole = cell(0, length_).nodes;
  for (uint32_t node = whole.first; node < whole.last; ++node)
    if (nodes_[node].label == goal_label_) goal_ = node;
}

void Chart::number_symbols() {
  goal_label_ = labels_.add(request_.settings.goal);
  for (const WeightedGrammar* each : request_.grammars) {
    const Table& table = each->grammar.table;
    Numbering& numbering = numberings_.emplace_back();
    if (markers_) numbering.words.push_back(each->grammar.start_marker);
    for (const std::string& word : request_.words) {
      const uint32_t id = table.words.find(word);
      numbering.words.push_back(id == each->grammar.start_marker || id == each->grammar.end_marker ? kNone : id);
    }
    if (markers_) numbering.words.push_back(each->grammar.end_marker);
    for (uint32_t id = 0; id < table.labels.size(); ++id)
      numbering.chart_labels.push_back(labels_.add(table.labels[id]));
    const bool is_glue = each->grammar.settings.role == TableSettings::kGlue;
    if (!is_glue && table.labels.find(request_.settings.goal) != kNone) goal_is_glue_only_ = false;
  }
  for (size_t index = 0; index < numberings_.size(); ++index)
    for (uint32_t id = 0; id < labels_.size(); ++id)
      numberings_[index].labels.push_back(grammar_at(index).table.labels.find(labels_[id]));
}

void Chart::rank_labels() {
  std::vector<std::pair<uint32_t, uint32_t>> unary;
  for (uint32_t index = 0; index < numberings_.size() && has_unary_rules(); ++index) {
    const Grammar& grammar = grammar_at(index);
    for (uint32_t id = 0; id < grammar.table.labels.size(); ++id)
      if (const TrieNode* side = grammar.child(grammar.trie[0], nonterminal_symbol(id)))
        for (const RuleGroup& group : scorer_.groups(index, *side, kNone))
          unary.emplace_back(numberings_[index].chart_labels[id], numberings_[index].chart_labels[group.label]);
  }
  ranks_.assign(labels_.size(), 0);
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& [child, parent] : unary) {
      if (ranks_[parent] > ranks_[child]) continue;
      ranks_[parent] = ranks_[child] + 1;
      changed = true;
      if (ranks_[parent] > ranks_.size())
        throw ParseError("rules whose source side is a single nonterminal form a cycle at or below the label " +
                             in_quotes(labels_[parent]) + ". Remove one of them.", 0);
    }
  }
  for (const auto& [child, parent] : unary)
    if (child == goal_label_)
      throw ParseError("cdec never applies a rule whose source side is only the goal " + in_quotes(labels_[child]) +
                           ". Remove the one that makes " + in_quotes(labels_[parent]) + ".", 0);
}

// Only spans from the first word can be longer than the limit.
Chart::Cell& Chart::cell(int start, int end) {
  return cells_[start ? length_ + size_t(start - 1) * width_ + (end - start) : end];
}

bool Chart::applies(uint32_t grammar, int start, int end) const {
  const TableSettings& table = grammar_at(grammar).settings;
  if (table.role == TableSettings::kPassThrough && !pending_.empty()) return false;
  return uint32_t(end - start) <= table.span_limit && (!start || table.role != TableSettings::kGlue);
}

void Chart::fill(int start, int end) {
  Cell& here = cell(start, end);
  here.before_words.first = uint32_t(before_words_.size());
  here.before_nonterminals.first = uint32_t(before_nonterminals_.size());
  span_ = {std::max(start - markers_, 0), std::min(end, length_ - markers_) - markers_};
  auto root = [](uint32_t grammar) { return Prefix{grammar, 0, {kNone, kNone}}; };
  auto advance_over_word = [&](const Prefix& prefix) {
    const uint32_t word = numberings_[prefix.grammar].words[end - 1];
    if (word != kNone && applies(prefix.grammar, start, end)) advance(prefix, Symbol(word), kNone);
  };
  if (end - start == 1) {
    for (uint32_t grammar = 0; grammar < numberings_.size(); ++grammar) advance_over_word(root(grammar));
  } else {
    const Range shorter = cell(start, end - 1).before_words;
    for (uint32_t prefix = shorter.first; prefix < shorter.last; ++prefix) advance_over_word(before_words_[prefix]);
  }
  for (int split = std::max(start + 1, end - width_); split < end; ++split) {
    const Range left = cell(start, split).before_nonterminals;
    const Range right = cell(split, end).nodes;
    for (uint32_t prefix = left.first; prefix < left.last; ++prefix)
      if (applies(before_nonterminals_[prefix].grammar, start, end))
        for (uint32_t node = right.first; node < right.last; ++node) advance_over(before_nonterminals_[prefix], node);
  }

  // A finished node starts new prefixes, and through unary rules adds edges to nodes of higher rank.
  // cdec applies those on every span, glue too. That can tell only where other rules have the goal's label.
  const bool unary_anywhere = !markers_ && !goal_is_glue_only_;
  here.nodes.first = uint32_t(nodes_.size());
  while (!pending_.empty()) {
    add_node();
    for (uint32_t grammar = 0; grammar < numberings_.size(); ++grammar)
      if (unary_anywhere || applies(grammar, start, end)) advance_over(root(grammar), uint32_t(nodes_.size() - 1));
  }
  here.nodes.last = uint32_t(nodes_.size());
  here.before_words.last = uint32_t(before_words_.size());
  here.before_nonterminals.last = uint32_t(before_nonterminals_.size());
}

// Makes the node of the pending label that has the lowest rank.
void Chart::add_node() {
  auto ranks_lower = [&](uint32_t a, uint32_t b) { return ranks_[a] < ranks_[b]; };
  const auto label = std::min_element(pending_.begin(), pending_.end(), ranks_lower);
  std::vector<Edge>& edges = pending_edges_[*label];
  nodes_.push_back({span_, *label, uint32_t(edges_.size()), uint32_t(edges.size())});
  edges_.insert(edges_.end(), edges.begin(), edges.end());
  edges.clear();
  pending_.erase(label);
  open_label_ = kNone;
}

void Chart::advance_over(Prefix prefix, uint32_t node) {
  const uint32_t label = numberings_[prefix.grammar].labels[nodes_[node].label];
  if (label != kNone) advance(prefix, nonterminal_symbol(label), node);
}

// The prefix is a copy, since adding another may move it.
void Chart::advance(Prefix prefix, Symbol symbol, uint32_t tail) {
  const Grammar& grammar = grammar_at(prefix.grammar);
  const bool is_unary = tail != kNone && prefix.node == 0;
  const TrieNode* const side = grammar.child(grammar.trie[prefix.node], symbol);
  if (!side) return;
  prefix.node = uint32_t(side - grammar.trie.data());
  if (prefix.tails[0] == kNone) prefix.tails[0] = tail;
  else if (tail != kNone) prefix.tails[1] = tail;
  if (grammar.has_word_child(*side)) before_words_.emplace_back() = prefix;
  if (grammar.has_nonterminal_child(*side)) before_nonterminals_.emplace_back() = prefix;
  if (!side->rule_count || (is_unary && !has_unary_rules())) return;
  const uint32_t match = grammar.applications ? match_of(prefix) : kNone;
  for (const RuleGroup& group : scorer_.groups(prefix.grammar, *side, match)) {
    const uint32_t label = numberings_[prefix.grammar].chart_labels[group.label];
    if (label != open_label_) open(label);
    open_edges_->emplace_back() = {&group, group.rules.data, group.best_estimate, {prefix.tails[0], prefix.tails[1]}};
  }
}

void Chart::open(uint32_t label) {
  open_label_ = label;
  open_edges_ = &pending_edges_[label];
  if (open_edges_->empty()) pending_.push_back(label);
}

// Returns which of its source side's matches this is. Some feature must be span-specific.
uint32_t Chart::match_of(Prefix whole) {
  const Grammar& grammar = grammar_at(whole.grammar);
  positions_.clear();
  int nonterminal = 0;
  for (int at = span_.first; at < span_.second;) {
    const uint32_t tail = nonterminal < kMaxArity ? whole.tails[nonterminal] : kNone;
    if (tail != kNone && nodes_[tail].span.first == at) {
      positions_.push_back(-1);
      at = nodes_[tail].span.second;
      ++nonterminal;
    } else {
      positions_.push_back(at++);
    }
  }
  return grammar.match_at(grammar.trie[whole.node], positions_);
}

}  // namespace mtfeat
