// The rules of one source side, extracted from the occurrences of its words.
#pragma once

#include <array>

#include "bitext.h"
#include "lexicon.h"

namespace corpus {

// An occurrence of a core, which is a source side without its leading and trailing nonterminals.
struct Occurrence {
  Position start;
  uint32_t words;  // bit k: start + k is one of the core's words, and not under a nonterminal

  uint32_t length() const { return 32 - __builtin_clz(words); }
  Position end() const { return start + length(); }
};

struct Edges {
  bool left, right;  // is there a nonterminal before the core, and after it?
};

// Kept in about a quarter of the size of its text.
class SideRules {
 public:
  size_t size() const { return rules_.size(); }
  void append_lines(std::string& out) const;

 private:
  friend class RuleBuilder;
  struct Rule {
    uint32_t count, target_length, alignment_length;
    Lexicon::Costs costs;
  };

  std::string source_;
  std::string text_;  // each rule's target side, then its alignment
  std::vector<Rule> rules_;
  uint32_t samples_ = 0;
  uint32_t total_ = 0;
};

// Extracts a rule from each occurrence that has one.
class RuleFinder {
 public:
  using Symbol = uint32_t;  // a word, or a nonterminal; in the alignment, two positions
  // A range of `symbols_`: the target side, then the alignment.
  struct Instance {
    uint64_t hash;  // of the target side
    uint32_t begin, middle, end;
  };

  explicit RuleFinder(const Bitext& bitext) : bitext_(bitext) {}

  const std::vector<Instance>& find(const std::vector<Occurrence>& occurrences, Edges edges);
  static uint64_t extend(uint64_t hash, Symbol symbol) { return (hash + symbol + 1) * 0x9e3779b97f4a7c15ull; }

 protected:
  // The source spans of a rule and its nonterminals in one sentence.
  struct RuleSpans {
    Span whole;
    std::array<Span, 2> nonterminals;
    uint32_t arity = 0;
  };

  const Bitext& bitext_;
  std::vector<RuleSpans> spans_;
  std::vector<Symbol> symbols_;
  std::vector<Instance> instances_;

 private:
  std::optional<RuleSpans> find_spans(Occurrence occurrence, Edges edges) const;
  void add_instance(const RuleSpans& spans);
};

class RuleBuilder : RuleFinder {
 public:
  // Rules with a target word marked in `unwritable` are counted, but left out.
  RuleBuilder(const Bitext& bitext, const Lexicon& lexicon, const std::vector<bool>& unwritable)
      : RuleFinder(bitext), lexicon_(lexicon), unwritable_(unwritable) {}

  SideRules build(const std::vector<Occurrence>& samples, Edges edges);

 private:
  void spell_source(SideRules& group, const RuleSpans& spans);
  void add_rule(SideRules& group, const Instance& instance, uint32_t count) const;
  Lexicon::Costs lexical_costs(const Instance& instance) const;

  const Lexicon& lexicon_;
  const std::vector<bool>& unwritable_;
  std::vector<Word> source_words_;
  SideRules draft_;
};

}  // namespace corpus
