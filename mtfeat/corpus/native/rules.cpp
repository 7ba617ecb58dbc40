#include "rules.h"

#include <algorithm>

namespace corpus {

template <class Visit>
void RuleFinder::for_each_inner_nonterminal(Occurrence occurrence, Visit visit) {
  for (uint32_t uncovered = ~occurrence.words & ((1u << occurrence.length()) - 1); uncovered;) {
    const uint32_t offset = __builtin_ctz(uncovered);
    const uint32_t width = __builtin_ctz(~(uncovered >> offset));
    visit(Span{occurrence.start + offset, occurrence.start + offset + width});
    uncovered &= ~0u << (offset + width);
  }
}

// For a rule from `begin` whose core stops at `end`, bit k is set if k words more make its whole span tight.
// Those words are its right nonterminal, which must be tight too.
inline uint32_t RuleFinder::tight_endings(Position begin, Position end, Edges edges) const {
  const uint32_t widths = edges.right ? bitext_.tight(end) << 1 : 1;
  return bitext_.tight(begin) >> (end - begin - 1) & widths;
}

// Returns 0 if no left nonterminal makes a rule.
inline uint32_t RuleFinder::least_left_width(Occurrence occurrence, Edges edges) const {
  const Position start = occurrence.start;
  const uint32_t room = std::min(bitext_.max_span() - occurrence.length(), start);
  uint32_t widths = 0;
  for (uint32_t width = 1; width <= room; ++width) {
    const bool can_end = tight_endings(start - width, occurrence.end(), edges) != 0;
    widths |= uint32_t(bitext_.is_tight({start - width, start}) & can_end) << width;
  }
  return widths ? __builtin_ctz(widths) : 0;
}

// A rule's whole span and each nonterminal's must be tight. This checks all but the left nonterminal, without a branch.
inline bool RuleFinder::is_promising(Occurrence occurrence, Edges edges) const {
  const Position end = occurrence.end();
  bool may_be_rule = true;
  for_each_inner_nonterminal(occurrence, [&](Span span) { may_be_rule &= bitext_.is_tight(span); });
  if (!edges.left) return may_be_rule & (tight_endings(occurrence.start, end, edges) != 0);
  const bool has_right_edge = (edges.right ? bitext_.tight(end) : bitext_.partners(end - 1).size) != 0;
  return may_be_rule & has_right_edge & (bitext_.partners(occurrence.start - 1).size != 0);
}

// The rule starts at the source position `first`. Its right nonterminal takes the least width that works.
void RuleFinder::add_instance(Occurrence occurrence, Edges edges, Position first) {
  const Position end = occurrence.end();
  const Position stop = end + __builtin_ctz(tight_endings(first, end, edges));
  std::array<Span, 2> nonterminals{};  // on the target side
  uint32_t arity = 0;
  if (edges.left) nonterminals[arity++] = bitext_.project({first, occurrence.start});
  for_each_inner_nonterminal(occurrence, [&](Span span) { nonterminals[arity++] = bitext_.project(span); });
  if (edges.right) nonterminals[arity++] = bitext_.project({end, stop});
  const Span whole = bitext_.project({first, stop});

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
  uint32_t index = edges.left;
  for (uint32_t rest = occurrence.words; rest; rest &= rest - 1) {
    const uint32_t offset = __builtin_ctz(rest);
    for (Position partner : bitext_.partners(occurrence.start + offset)) {
      symbols_.push_back(point_symbol(index, symbol_index[partner - whole.begin]));
    }
    const bool word_follows = rest >> (offset + 1) & 1;
    index += 2 - word_follows;
  }
  if (symbols_.size() > middle) {
    instances_.push_back({hash, begin, middle, static_cast<uint32_t>(symbols_.size())});
  } else {
    symbols_.resize(begin);  // a rule needs an aligned word of its own
  }
}

void RuleFinder::prefetch(Slice<Occurrence> occurrences) const {
  for (Occurrence each : occurrences) {
    bitext_.prefetch_word(each.start);
    bitext_.prefetch_word(each.start + each.length() / 2);
    bitext_.prefetch_word(each.end());
  }
  for (Occurrence each : occurrences) {
    bitext_.prefetch_partners(each.start);
    bitext_.prefetch_partners(each.end());
  }
  for (Occurrence each : occurrences) {
    bitext_.prefetch_target(each.start);
    bitext_.prefetch_target(each.end());
  }
}

const std::vector<RuleFinder::Instance>& RuleFinder::find(Slice<Occurrence> occurrences, Edges edges) {
  symbols_.clear();
  instances_.clear();
  promising_.resize(occurrences.size);
  size_t count = 0;
  for (Occurrence each : occurrences) {
    promising_[count] = each;
    count += is_promising(each, edges);
  }
  promising_.resize(count);
  if (edges.left) {
    for (Occurrence each : promising_) {
      const uint32_t room = std::min(bitext_.max_span() - each.length(), each.start);
      bitext_.prefetch_word(each.start - room);
      bitext_.prefetch_word(each.start - room / 2);
    }
  }
  for (Occurrence each : promising_) {
    const uint32_t left_width = edges.left ? least_left_width(each, edges) : 0;
    if (left_width || !edges.left) add_instance(each, edges, each.start - left_width);
  }
  return instances_;
}

const SideRules& RuleBuilder::build(const std::vector<Symbol>& source, Slice<Occurrence> samples, Edges edges) {
  side_.rules.clear();
  if (find(samples, edges).empty()) return side_;
  side_.symbols = source;
  side_.source_size = static_cast<uint32_t>(source.size());
  side_.samples = static_cast<uint32_t>(samples.size);
  side_.total = static_cast<uint32_t>(instances_.size());
  source_words_.clear();
  std::copy_if(source.begin(), source.end(), std::back_inserter(source_words_), [](Symbol s) { return s >= kFirstWord; });
  merge_instances();
  SideRules::Rule* rule = side_.rules.data();
  side_.for_each([&](const auto&, Slice<Symbol> target, const auto&) { rule++->costs = lexical_costs(target); });
  return side_;
}

// Makes one rule of the instances that have the same target side, with their commonest alignment.
void RuleBuilder::merge_instances() {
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
  size_t next = 0;
  for (size_t first = 0; first < instances_.size(); first = next) {
    size_t commonest = first;
    size_t most = 1;
    size_t run = first;
    for (next = first + 1; next < instances_.size() && same_target(instances_[first], instances_[next]); ++next) {
      if (!same_alignment(instances_[run], instances_[next])) run = next;
      if (next - run + 1 > most) {
        most = next - run + 1;
        commonest = run;
      }
    }
    add_rule(instances_[commonest], static_cast<uint32_t>(next - first));
  }
}

// Its lexical costs are left for later, when the lexicon's entries have arrived.
void RuleBuilder::add_rule(const Instance& instance, uint32_t count) {
  for (uint32_t at = instance.begin; at < instance.middle; ++at) {
    if (unwritable_[symbols_[at]]) return;
    for (Word source : source_words_) lexicon_.prefetch(source, symbols_[at]);
  }
  side_.symbols.insert(side_.symbols.end(), symbols_.begin() + instance.begin, symbols_.begin() + instance.end);
  side_.rules.push_back({count, uint16_t(instance.middle - instance.begin), uint16_t(instance.end - instance.middle), {}});
}

// The lexical cost of a word is that of its likeliest translation in the rule, or of NULL.
Lexicon::Costs RuleBuilder::lexical_costs(Slice<Symbol> target) const {
  std::array<float, kMaxSpan> source_costs;
  for (size_t i = 0; i < source_words_.size(); ++i) source_costs[i] = lexicon_.unaligned_source(source_words_[i]);
  double source_total = 0;
  double target_total = 0;
  for (Symbol symbol : target) {
    if (symbol < kFirstWord) continue;
    float target_cost = lexicon_.unaligned_target(symbol);
    for (size_t i = 0; i < source_words_.size(); ++i) {
      const Lexicon::Costs costs = lexicon_.costs(source_words_[i], symbol);
      source_costs[i] = std::min(source_costs[i], costs.source_given_target);
      target_cost = std::min(target_cost, costs.target_given_source);
    }
    target_total += target_cost;
  }
  for (size_t i = 0; i < source_words_.size(); ++i) source_total += source_costs[i];
  return {static_cast<float>(source_total), static_cast<float>(target_total)};
}

}  // namespace corpus
