// A span is *tight* if it is one side of a phrase pair whose edge words are all aligned. Bitext::tight has a bit for each
// length from a position, so shifts and masks test all the widths of a nonterminal at once.
#include "rules.h"

#include <algorithm>

namespace corpus {

namespace {

constexpr uint32_t kUsualLeftWidth = 8;  // few left nonterminals are wider

// Returns the occurrences that pass the test, which it gathers in `room` without a branch.
template <class Test>
Slice<Occurrence> keep_if(Slice<Occurrence> occurrences, std::vector<Occurrence>& room, Test test) {
  if (room.size() < occurrences.size) room.resize(occurrences.size);
  Occurrence* const kept = room.data();
  // The tests come first. Loads may wait for a store whose place depends on an earlier test, and then no misses overlap.
  for (size_t at = 0; at < occurrences.size; ++at) kept[at].words = test(occurrences[at]);
  size_t count = 0;
  for (size_t at = 0; at < occurrences.size; ++at) {
    const uint32_t passes = kept[at].words;
    kept[count] = occurrences[at];
    count += passes;
  }
  return {kept, count};
}

}  // namespace

template <class Visit>
void RuleFinder::for_each_inner_nonterminal(Occurrence occurrence, Visit visit) {
  for (uint32_t uncovered = ~occurrence.words & ((1u << occurrence.length()) - 1); uncovered;) {
    const uint32_t offset = __builtin_ctz(uncovered);
    const uint32_t width = __builtin_ctz(~(uncovered >> offset));
    visit(Span{occurrence.start + offset, occurrence.start + offset + width});
    uncovered &= ~0u << (offset + width);
  }
}

// Bit k is set if a rule may end k words after its pattern does.
inline uint32_t RuleFinder::right_widths(Position end, Edges edges) const {
  return edges.right ? bitext_.tight(end) << 1 : 1;
}

// For a rule from `begin` whose pattern stops at `end`, bit k is set if k words more make its whole span tight.
// Those words are its right nonterminal, which must be tight too.
inline uint32_t RuleFinder::tight_endings(Position begin, Position end, Edges edges) const {
  return bitext_.tight(begin) >> (end - begin - 1) & right_widths(end, edges);
}

// Returns 0 if no left nonterminal makes a rule.
inline uint32_t RuleFinder::least_left_width(Occurrence occurrence, Edges edges) const {
  const Position start = occurrence.start;
  const uint32_t room = std::min(bitext_.max_span() - occurrence.length(), start);
  const uint32_t endings = right_widths(occurrence.end(), edges) << occurrence.length();
  for (uint32_t width = 1; width <= room; ++width) {
    const uint32_t tight = bitext_.tight(start - width) >> (width - 1);  // bit 0 is for the nonterminal alone
    const uint32_t if_nonterminal_is_tight = -(tight & 1);  // all ones, or 0
    if (tight & endings & if_nonterminal_is_tight) return width;
  }
  return 0;
}

inline bool RuleFinder::has_tight_inner_nonterminals(Occurrence occurrence) const {
  bool are_tight = true;
  for_each_inner_nonterminal(occurrence, [&](Span span) { are_tight &= bitext_.is_tight(span); });
  return are_tight;
}

// A rule's whole span and each nonterminal's must be tight. This checks what it can of the edges without a branch.
inline bool RuleFinder::is_promising(Occurrence occurrence, Edges edges) const {
  const Position end = occurrence.end();
  if (!edges.left) return tight_endings(occurrence.start, end, edges) != 0;
  const bool has_right_edge = (edges.right ? bitext_.tight(end) : bitext_.partners(end - 1).size) != 0;
  return has_right_edge & (bitext_.partners(occurrence.start - 1).size != 0);
}

inline void RuleFinder::add_instance(const Place& place) {
  const Occurrence occurrence = place.occurrence;
  const Span whole = place.target;
  const std::array<Span, 2> nonterminals = place.nonterminals;
  const auto begin = static_cast<uint32_t>(symbols_.size());
  std::array<uint32_t, kMaxSpan> symbol_index;  // of each target word in the rule
  uint64_t hash = 0;
  for (Position at = whole.begin; at < whole.end;) {
    symbol_index[at - whole.begin] = static_cast<uint32_t>(symbols_.size()) - begin;
    // Where a nonterminal comes cannot be predicted, so masks of all ones choose in place of branches.
    const uint32_t is_first = -uint32_t(at == nonterminals[0].begin);
    const uint32_t is_second = -uint32_t(at == nonterminals[1].begin);
    const uint32_t is_word = ~(is_first | is_second);
    const Word word = bitext_.target.tokens[is_word & at];  // a nonterminal's words are not in the cache
    const Symbol symbol = (is_second & 1) | (is_word & word);
    at = (is_first & nonterminals[0].end) | (is_second & nonterminals[1].end) | (is_word & (at + 1));
    symbols_.push_back(symbol);
    hash = extend(hash, symbol);
  }

  const auto middle = static_cast<uint32_t>(symbols_.size());
  uint32_t index = place.source.begin < occurrence.start;  // of the source word among the rule's symbols
  for (uint32_t rest = occurrence.words; rest; rest &= rest - 1) {
    const uint32_t offset = __builtin_ctz(rest);
    for (Position partner : bitext_.partners(occurrence.start + offset)) {
      symbols_.push_back(point_symbol(index, symbol_index[partner - whole.begin]));
    }
    const bool word_follows = rest >> (offset + 1) & 1;
    index += 2 - word_follows;  // otherwise a nonterminal comes between
  }
  if (symbols_.size() > middle) {
    instances_.emplace_back() = {hash, begin, middle, static_cast<uint32_t>(symbols_.size())};
  } else {
    symbols_.resize(begin);  // a rule needs an aligned word of its own
  }
}

const std::vector<RuleFinder::Instance>& RuleFinder::find(Slice<Occurrence> occurrences, Edges edges) {
  start(occurrences);
  choose(occurrences);
  const Span numbers = locate(edges);
  project();
  return read(numbers);
}

void RuleFinder::start(Slice<Occurrence> occurrences) {
  places_.clear();
  for (Occurrence each : occurrences) {
    bitext_.prefetch_word(each.start - 1);
    bitext_.prefetch_word(each.start + each.length() / 2);
    bitext_.prefetch_word(each.end());
  }
}

void RuleFinder::choose(Slice<Occurrence> occurrences) {
  chosen_ = keep_if(occurrences, chosen_room_, [&](Occurrence each) { return has_tight_inner_nonterminals(each); });
}

// Each nonterminal at an edge takes the least width that works.
Span RuleFinder::locate(Edges edges) {
  const auto first_number = uint32_t(places_.size());
  const Slice<Occurrence> promising = keep_if(chosen_, promising_room_, [&](Occurrence each) { return is_promising(each, edges); });
  if (edges.left) {
    for (Occurrence each : promising) {
      const uint32_t room = std::min(bitext_.max_span() - each.length(), each.start);
      bitext_.prefetch_word(each.start - std::min(room, kUsualLeftWidth));
    }
  }
  for (Occurrence each : promising) {
    const uint32_t left_width = edges.left ? least_left_width(each, edges) : 0;
    if (edges.left && !left_width) continue;
    Place& place = places_.emplace_back();
    place.occurrence = each;
    place.source.begin = each.start - left_width;
    place.source.end = each.end() + __builtin_ctz(tight_endings(place.source.begin, each.end(), edges));
  }
  return {first_number, uint32_t(places_.size())};
}

void RuleFinder::project() {
  for (const Place& place : places_) {
    bitext_.prefetch_partners(place.source.begin);
    bitext_.prefetch_partners(place.source.end - 1);
  }
  for (Place& place : places_) {
    const Span pattern{place.occurrence.start, place.occurrence.end()};
    Span* nonterminal = place.nonterminals.data();
    if (place.source.begin < pattern.begin) *nonterminal++ = bitext_.project({place.source.begin, pattern.begin});
    for_each_inner_nonterminal(place.occurrence, [&](Span span) { *nonterminal++ = bitext_.project(span); });
    if (pattern.end < place.source.end) *nonterminal = bitext_.project({pattern.end, place.source.end});
    place.target = bitext_.project(place.source);
    __builtin_prefetch(&bitext_.target.tokens[place.target.begin]);
    __builtin_prefetch(&bitext_.target.tokens[place.target.end - 1]);
  }
}

const std::vector<RuleFinder::Instance>& RuleFinder::read(Span numbers) {
  symbols_.clear();
  instances_.clear();
  for (uint32_t number = numbers.begin; number < numbers.end; ++number) add_instance(places_[number]);
  return instances_;
}

const SideRules* RuleBuilder::build(const std::vector<Symbol>& source, size_t samples, Span numbers, Arena& arena) {
  if (read(numbers).empty()) return nullptr;
  side_rules_.clear();
  side_symbols_ = source;
  source_words_.clear();
  std::copy_if(source.begin(), source.end(), std::back_inserter(source_words_), [](Symbol s) { return s >= kFirstWord; });
  count_variants();
  sort_variants();
  merge_variants();
  if (side_rules_.empty()) return nullptr;
  SideRules side{slice_of(side_rules_), slice_of(side_symbols_), uint32_t(source.size()), uint32_t(samples),
                 uint32_t(instances_.size())};
  SideRules::Rule* rule = side_rules_.data();
  side.for_each([&](const auto&, Slice<Symbol> target, const auto&) {
    rule->costs = lexical_costs(target);
    ++rule;
  });
  side.rules = arena.copy(side.rules);
  side.symbols = arena.copy(side.symbols);
  return arena.copy(Slice<SideRules>{&side, 1}).data;
}

// The table goes by the hash's highest bits and does not wrap around, so the variants leave it almost sorted.
void RuleBuilder::count_variants() {
  const Symbol* const pool = symbols_.data();
  const auto is_same = [pool](const Instance& a, const Instance& b) {
    return a.hash == b.hash && a.middle - a.begin == b.middle - b.begin &&
           std::equal(pool + a.begin, pool + a.end, pool + b.begin, pool + b.end);
  };
  const int shift = __builtin_clzll(instances_.size());
  const size_t most_slots = (UINT64_MAX >> shift) + instances_.size() + 1;
  if (slots_.size() < most_slots) slots_.resize(most_slots);
  size_t last_slot = 0;
  size_t distinct = 0;
  for (const Instance& instance : instances_) {
    size_t slot = instance.hash >> shift;
    while (slots_[slot].count && !is_same(slots_[slot].instance, instance)) ++slot;
    slots_[slot].instance = instance;
    distinct += ++slots_[slot].count == 1;
    last_slot = std::max(last_slot, slot);
  }
  variants_.resize(distinct);
  size_t count = 0;
  for (size_t slot = 0; slot <= last_slot; ++slot) {
    variants_[count] = slots_[slot];
    count += std::exchange(slots_[slot].count, 0) != 0;
  }
}

// This is an insertion sort, since no variant is far from its place.
void RuleBuilder::sort_variants() {
  const Symbol* const pool = symbols_.data();
  const auto is_before = [pool](const Instance& a, const Instance& b) {
    if (a.hash != b.hash) return a.hash < b.hash;
    return std::lexicographical_compare(pool + a.begin, pool + a.end, pool + b.begin, pool + b.end);
  };
  for (size_t next = 1; next < variants_.size(); ++next) {
    for (size_t at = next; at > 0 && is_before(variants_[at].instance, variants_[at - 1].instance); --at) {
      std::swap(variants_[at], variants_[at - 1]);
    }
  }
}

// Makes one rule of the variants that have the same target side, with their commonest alignment.
void RuleBuilder::merge_variants() {
  const Symbol* const pool = symbols_.data();
  const auto same_target = [pool](const Instance& a, const Instance& b) {
    return a.hash == b.hash && std::equal(pool + a.begin, pool + a.middle, pool + b.begin, pool + b.middle);
  };
  for (size_t next = 0; next < variants_.size();) {
    const Variant* commonest = &variants_[next++];
    uint32_t total = commonest->count;
    for (; next < variants_.size() && same_target(commonest->instance, variants_[next].instance); ++next) {
      total += variants_[next].count;
      if (variants_[next].count > commonest->count) commonest = &variants_[next];
    }
    add_rule(commonest->instance, total);
  }
}

// Its lexical costs are left for later, when the lexicon's entries have arrived.
void RuleBuilder::add_rule(const Instance& instance, uint32_t count) {
  for (uint32_t at = instance.begin; at < instance.middle; ++at) {
    if (unwritable_[symbols_[at]]) return;
    lexicon_.prefetch_target(symbols_[at]);
    for (Word source : source_words_) lexicon_.prefetch(source, symbols_[at]);
  }
  side_symbols_.insert(side_symbols_.end(), symbols_.begin() + instance.begin, symbols_.begin() + instance.end);
  side_rules_.emplace_back() = {count, uint16_t(instance.middle - instance.begin), uint16_t(instance.end - instance.middle), {}};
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
