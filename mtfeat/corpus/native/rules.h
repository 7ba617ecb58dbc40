// The rules of one source side, extracted from the occurrences of its words.
#pragma once

#include <array>

#include "bitext.h"
#include "common/arena.h"
#include "lexicon.h"

namespace corpus {

using mtfeat::Arena;

// An occurrence of a pattern, which is a source side without its leading and trailing nonterminals.
// For "the [X] of" in "the prime minister of", `words` is 1001 in binary.
struct Occurrence {
  Position start;
  uint32_t words;  // bit k: start + k is one of the pattern's words, and not under a nonterminal

  uint32_t length() const { return 32 - __builtin_clz(words); }
  Position end() const { return start + length(); }
};

struct Edges {
  bool left;   // is there a nonterminal before the pattern?
  bool right;  // and after it?
};

// A word, or the number of a nonterminal, which is below kFirstWord. In an alignment it is a point.
using Symbol = uint32_t;

inline Symbol point_symbol(uint32_t source, uint32_t target) { return source << 8 | target; }
inline uint16_t point_source(Symbol point) { return point >> 8; }
inline uint16_t point_target(Symbol point) { return point & 255; }

// All the rules that have one source side.
struct SideRules {
  struct Rule {
    uint32_t count;
    uint16_t target_size;
    uint16_t point_count;
    Lexicon::Costs costs;
  };

  Slice<Symbol> source() const { return {symbols.data, source_size}; }
  // Calls `visit` with each rule, its target side and its alignment.
  template <class Visit>
  void for_each(Visit visit) const {
    const Symbol* at = source().end();
    for (const Rule& rule : rules) {
      visit(rule, Slice<Symbol>{at, rule.target_size}, Slice<Symbol>{at + rule.target_size, rule.point_count});
      at += rule.target_size + rule.point_count;
    }
  }

  Slice<Rule> rules;
  Slice<Symbol> symbols;  // the source side, and then each rule's target side and alignment
  uint32_t source_size = 0;
  uint32_t samples = 0;
  uint32_t total = 0;  // of the samples that gave a rule
  mutable uint32_t sentence_count = 0;  // a store counts the grammars that have this side
  mutable uint32_t first_stored = 0;    // and gives the number of its first rule there
};

// Extracts a rule from each occurrence that has one. The rule's span and each nonterminal's must be a *tight* phrase pair:
// one that is consistent with the alignment, and whose edge words are all aligned.
//
// Each step reads from memory that the one before it has found: a source position's tight spans, then their partners, and then
// the target's words. So many occurrences take each step together, and their cache misses overlap.
class RuleFinder {
 public:
  // The rule from one occurrence, as a range of `symbols_`: the target side, and from `middle` on the alignment.
  struct Instance {
    uint64_t hash;  // of the target side
    uint32_t begin;
    uint32_t middle;
    uint32_t end;
  };

  explicit RuleFinder(const Bitext& bitext) : bitext_(bitext) {}

  // Takes all the steps below, for one source side.
  const std::vector<Instance>& find(Slice<Occurrence> occurrences, Edges edges);

  // Starts anew, with the occurrences of any number of patterns.
  void start(Slice<Occurrence> occurrences);
  // Turns to those of one pattern.
  void choose(Slice<Occurrence> occurrences);
  // Finds the source spans of the chosen pattern's rules that have these edges. Returns their numbers.
  Span locate(Edges edges);
  // Finds the target spans of all rules that have been located.
  void project();
  // Reads the words and alignment points of the rules with these numbers.
  const std::vector<Instance>& read(Span numbers);

  static uint64_t extend(uint64_t hash, Symbol symbol) { return (hash + symbol + 1) * 0x9e3779b97f4a7c15ull; }

 protected:
  const Bitext& bitext_;
  std::vector<Symbol> symbols_;
  std::vector<Instance> instances_;

 private:
  // Where a rule lies in the corpus.
  struct Place {
    Occurrence occurrence;
    Span source;  // with the nonterminals at its edges
    Span target;
    std::array<Span, 2> nonterminals;  // on the target side; one that the rule lacks is at position 0
  };

  template <class Visit>
  static void for_each_inner_nonterminal(Occurrence occurrence, Visit visit);
  uint32_t right_widths(Position end, Edges edges) const;
  uint32_t tight_endings(Position begin, Position end, Edges edges) const;
  uint32_t least_left_width(Occurrence occurrence, Edges edges) const;
  bool has_tight_inner_nonterminals(Occurrence occurrence) const;
  bool is_promising(Occurrence occurrence, Edges edges) const;
  void add_instance(const Place& place);

  Slice<Occurrence> chosen_;  // those whose inner nonterminals are tight
  std::vector<Occurrence> chosen_room_;
  std::vector<Occurrence> promising_room_;
  std::vector<Place> places_;
};

// Counts the rules that a source side's occurrences give, and adds their lexical costs.
class RuleBuilder : public RuleFinder {
 public:
  // Rules with a target word marked in `unwritable` are counted, but left out.
  RuleBuilder(const Bitext& bitext, const Lexicon& lexicon, const std::vector<bool>& unwritable)
      : RuleFinder(bitext), lexicon_(lexicon), unwritable_(unwritable) {}

  // Counts the rules with these numbers, which `samples` occurrences have given. Returns null if none is left.
  const SideRules* build(const std::vector<Symbol>& source, size_t samples, Span numbers, Arena& arena);

 private:
  // An instance, and how many have its target side and its alignment.
  struct Variant {
    Instance instance;
    uint32_t count;
  };

  void count_variants();
  void sort_variants();
  void merge_variants();
  void add_rule(const Instance& instance, uint32_t count);
  Lexicon::Costs lexical_costs(Slice<Symbol> target) const;

  const Lexicon& lexicon_;
  const std::vector<bool>& unwritable_;
  std::vector<Word> source_words_;
  std::vector<Variant> variants_;
  std::vector<Variant> slots_;  // a hash table, whose counts are 0 between uses
  std::vector<SideRules::Rule> side_rules_;
  std::vector<Symbol> side_symbols_;
};

}  // namespace corpus
