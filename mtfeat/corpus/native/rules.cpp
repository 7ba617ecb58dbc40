#include "rules.h"

#include <algorithm>

#include "decimal.h"

namespace corpus {

namespace {

// Symbols below kFirstWord are free in a rule, and stand for its nonterminals.
constexpr std::string_view kNonterminals[kFirstWord] = {"[X,1]", "[X,2]"};

double log_count(uint32_t count) {
  static const auto table = [] {
    std::array<double, 1024> logs{};
    for (size_t number = 1; number < logs.size(); ++number) logs[number] = std::log10(number);
    return logs;
  }();
  return count < table.size() ? table[count] : std::log10(count);
}

}  // namespace

void SideRules::append_lines(std::string& out) const {
  std::string sample_count = " SampleCountF=";
  append_decimal<5>(sample_count, log_count(samples_ + 1));
  sample_count += " CountEF=";
  const std::string_view singleton = total_ == 1 ? " IsSingletonF=1" : " IsSingletonF=0";
  const char* text = text_.data();
  for (const Rule& rule : rules_) {
    out += source_;
    out.append(text, rule.target_length);
    out += "||| EgivenFCoherent=";
    append_decimal<5>(out, log_count(samples_) - log_count(rule.count));
    out += sample_count;
    append_decimal<5>(out, log_count(rule.count + 1));
    out += " MaxLexFgivenE=";
    append_decimal<5>(out, rule.costs.source_given_target);
    out += " MaxLexEgivenF=";
    append_decimal<5>(out, rule.costs.target_given_source);
    out += singleton;
    out += rule.count == 1 ? " IsSingletonFE=1 |||" : " IsSingletonFE=0 |||";
    out.append(text + rule.target_length, rule.alignment_length);
    out += '\n';
    text += rule.target_length + rule.alignment_length;
  }
}

// The whole span and each nonterminal's must be tight. Nonterminals at the edges take the least extent that works.
std::optional<RuleFinder::RuleSpans> RuleFinder::find_spans(Occurrence occurrence, Edges edges) const {
  const Position start = occurrence.start;
  const Position end = occurrence.end();
  RuleSpans spans;
  spans.arity = edges.left;
  for (uint32_t uncovered = ~occurrence.words & ((1u << occurrence.length()) - 1); uncovered;) {
    const uint32_t offset = __builtin_ctz(uncovered);
    const uint32_t width = __builtin_ctz(~(uncovered >> offset));
    const Span nonterminal{start + offset, start + offset + width};
    if (!bitext_.is_tight(nonterminal)) return std::nullopt;
    spans.nonterminals[spans.arity++] = nonterminal;
    uncovered &= ~0u << (offset + width);
  }
  const uint32_t room = edges.left ? std::min(bitext_.max_span - occurrence.length(), start) : 0;
  for (uint32_t left = edges.left; left <= room; ++left) {
    const Position begin = start - left;
    if (edges.left && !bitext_.is_tight({begin, start})) continue;
    const uint32_t rights = edges.right ? bitext_.tight(end) & bitext_.tight(begin) >> (end - begin) : 0;
    if (edges.right ? rights == 0 : !bitext_.is_tight({begin, end})) continue;
    spans.whole = {begin, edges.right ? end + __builtin_ctz(rights) + 1 : end};
    if (edges.left) spans.nonterminals[0] = {begin, start};
    if (edges.right) spans.nonterminals[spans.arity++] = {end, spans.whole.end};
    return spans;
  }
  return std::nullopt;
}

void RuleFinder::add_instance(const RuleSpans& spans) {
  const Span whole = bitext_.project(spans.whole);
  std::array<Span, 2> nonterminals{};
  for (uint32_t index = 0; index < spans.arity; ++index) nonterminals[index] = bitext_.project(spans.nonterminals[index]);
  const auto begin = static_cast<uint32_t>(symbols_.size());
  std::array<uint32_t, kMaxSpan> symbol_index;  // of each target word in the rule
  uint64_t hash = 0;
  for (Position at = whole.begin; at < whole.end;) {
    symbol_index[at - whole.begin] = static_cast<uint32_t>(symbols_.size()) - begin;
    const Symbol symbol = at == nonterminals[0].begin ? 0 : at == nonterminals[1].begin ? 1 : bitext_.target.tokens[at];
    at = symbol < kFirstWord ? nonterminals[symbol].end : at + 1;
    symbols_.push_back(symbol);
    hash = extend(hash, symbol);
  }
  const auto middle = static_cast<uint32_t>(symbols_.size());
  for (uint32_t at = spans.whole.begin, nonterminal = 0, index = 0; at < spans.whole.end; ++index) {
    if (nonterminal < spans.arity && at == spans.nonterminals[nonterminal].begin) {
      at = spans.nonterminals[nonterminal++].end;
      continue;
    }
    for (const Position* partner = bitext_.partners_begin(at); partner != bitext_.partners_end(at); ++partner) {
      symbols_.push_back(index << 8 | symbol_index[*partner - whole.begin]);
    }
    ++at;
  }
  if (symbols_.size() > middle) {
    instances_.push_back({hash, begin, middle, static_cast<uint32_t>(symbols_.size())});
  } else {
    symbols_.resize(begin);  // a rule needs an aligned word of its own
  }
}

void RuleBuilder::spell_source(SideRules& group, const RuleSpans& spans) {
  source_words_.clear();
  group.source_ = "[X] ||| ";
  for (uint32_t at = spans.whole.begin, nonterminal = 0; at < spans.whole.end; group.source_ += ' ') {
    if (nonterminal < spans.arity && at == spans.nonterminals[nonterminal].begin) {
      group.source_ += kNonterminals[nonterminal];
      at = spans.nonterminals[nonterminal++].end;
    } else {
      source_words_.push_back(bitext_.source.tokens[at++]);
      group.source_ += bitext_.source.vocabulary[source_words_.back()];
    }
  }
  group.source_ += "||| ";
}

// The lexical cost of a word is that of its likeliest translation in the rule, or of NULL.
Lexicon::Costs RuleBuilder::lexical_costs(const Instance& instance) const {
  std::array<float, kMaxSpan> source_costs;
  for (size_t i = 0; i < source_words_.size(); ++i) source_costs[i] = lexicon_.unaligned_source(source_words_[i]);
  double source_total = 0;
  double target_total = 0;
  for (uint32_t at = instance.begin; at < instance.middle; ++at) {
    if (symbols_[at] < kFirstWord) continue;
    float target_cost = lexicon_.unaligned_target(symbols_[at]);
    for (size_t i = 0; i < source_words_.size(); ++i) {
      const Lexicon::Costs costs = lexicon_.costs(source_words_[i], symbols_[at]);
      source_costs[i] = std::min(source_costs[i], costs.source_given_target);
      target_cost = std::min(target_cost, costs.target_given_source);
    }
    target_total += target_cost;
  }
  for (size_t i = 0; i < source_words_.size(); ++i) source_total += source_costs[i];
  return {static_cast<float>(source_total), static_cast<float>(target_total)};
}

void RuleBuilder::add_rule(SideRules& group, const Instance& instance, uint32_t count) const {
  std::string& text = group.text_;
  const size_t begin = text.size();
  for (uint32_t at = instance.begin; at < instance.middle; ++at) {
    const Symbol symbol = symbols_[at];
    if (unwritable_[symbol]) return text.resize(begin);
    text += symbol < kFirstWord ? kNonterminals[symbol] : bitext_.target.vocabulary[symbol];
    text += ' ';
  }
  const size_t middle = text.size();
  for (uint32_t at = instance.middle; at < instance.end; ++at) {
    text += ' ';
    append_decimal<0>(text, symbols_[at] >> 8);
    text += '-';
    append_decimal<0>(text, symbols_[at] & 255);
  }
  group.rules_.push_back({count, static_cast<uint32_t>(middle - begin),
                          static_cast<uint32_t>(text.size() - middle), lexical_costs(instance)});
}

const std::vector<RuleFinder::Instance>& RuleFinder::find(const std::vector<Occurrence>& occurrences, Edges edges) {
  spans_.clear();
  for (Occurrence occurrence : occurrences) {
    if (const auto found = find_spans(occurrence, edges)) {
      spans_.push_back(*found);
      __builtin_prefetch(bitext_.partners_begin(found->whole.begin));
    }
  }
  for (const RuleSpans& spans : spans_)
    __builtin_prefetch(&bitext_.target.tokens[*bitext_.partners_begin(spans.whole.begin)]);
  symbols_.clear();
  instances_.clear();
  for (const RuleSpans& spans : spans_) add_instance(spans);
  return instances_;
}

SideRules RuleBuilder::build(const std::vector<Occurrence>& samples, Edges edges) {
  if (find(samples, edges).empty()) return {};

  const Symbol* const pool = symbols_.data();
  const auto same_target = [pool](const Instance& a, const Instance& b) {
    return a.hash == b.hash && std::equal(pool + a.begin, pool + a.middle, pool + b.begin, pool + b.middle);
  };
  const auto same_alignment = [pool](const Instance& a, const Instance& b) {
    return std::equal(pool + a.middle, pool + a.end, pool + b.middle, pool + b.end);
  };
  std::sort(instances_.begin(), instances_.end(), [pool](const Instance& a, const Instance& b) {
    if (a.hash != b.hash) return a.hash < b.hash;
    return std::lexicographical_compare(pool + a.begin, pool + a.end, pool + b.begin, pool + b.end);
  });

  draft_.text_.clear();
  draft_.rules_.clear();
  draft_.samples_ = static_cast<uint32_t>(samples.size());
  draft_.total_ = static_cast<uint32_t>(instances_.size());
  spell_source(draft_, spans_.front());
  for (size_t first = 0, next = 0; first < instances_.size(); first = next) {
    size_t commonest = first, most = 0;  // a rule is written with its commonest alignment
    for (size_t run = first; next < instances_.size() && same_target(instances_[first], instances_[next]); ++next) {
      if (!same_alignment(instances_[run], instances_[next])) run = next;
      if (next - run + 1 > most) {
        most = next - run + 1;
        commonest = run;
      }
    }
    add_rule(draft_, instances_[commonest], static_cast<uint32_t>(next - first));
  }
  return draft_;  // the copy has no spare capacity
}

}  // namespace corpus
