// The rules of one source side, from the places where its words occur.
#pragma once

#include <array>

#include "bitext.h"
#include "lexicon.h"

namespace corpus {

// A placement of a core, which is a source side without its leading and trailing non-terminals.
struct Occurrence {
  Position start;
  uint32_t words;  // bit k: start + k is one of the core's words, and not in a gap

  uint32_t length() const { return 32 - __builtin_clz(words); }
  Position end() const { return start + length(); }
};

struct Edges {
  bool left, right;  // is there a non-terminal before the core, and after it?
};

// Kept in about a quarter of the size of its text.
class SideRules {
 public:
  size_t size() const { return rules_.size(); }
  void append_lines(std::string& out) const;

 private:
  friend class RuleBuilder;
  struct Rule {
    uint32_t count, target_length, links_length;
    Lexicon::Costs costs;
  };

  std::string source_;
  std::string text_;  // each rule's target side, then its links
  std::vector<Rule> rules_;
  uint32_t samples_ = 0, total_ = 0;
};

// Cuts a rule out of each place that has one.
class RuleFinder {
 public:
  using Symbol = uint32_t;  // a word, or a non-terminal; in the links, two positions
  // A range of `symbols_`: the target side, then the links.
  struct Instance {
    uint64_t hash;  // of the target side
    uint32_t begin, middle, end;
  };

  explicit RuleFinder(const Bitext& bitext) : bitext_(bitext) {}

  const std::vector<Instance>& find(const std::vector<Occurrence>& places, Edges edges);
  static uint64_t extend(uint64_t hash, Symbol symbol) { return (hash + symbol + 1) * 0x9e3779b97f4a7c15ull; }

 protected:
  // The source spans of a rule and its non-terminals in one sentence.
  struct Cut {
    Span whole;
    std::array<Span, 2> holes;
    uint32_t arity = 0;
  };

  const Bitext& bitext_;
  std::vector<Cut> cuts_;
  std::vector<Symbol> symbols_;
  std::vector<Instance> instances_;

 private:
  std::optional<Cut> cut(Occurrence occurrence, Edges edges) const;
  void add_instance(const Cut& cut);
};

class RuleBuilder : RuleFinder {
 public:
  // Rules with a target word marked in `unwritable` are counted, but left out.
  RuleBuilder(const Bitext& bitext, const Lexicon& lexicon, const std::vector<bool>& unwritable)
      : RuleFinder(bitext), lexicon_(lexicon), unwritable_(unwritable) {}

  SideRules build(const std::vector<Occurrence>& samples, Edges edges);

 private:
  void spell_source(SideRules& group, const Cut& cut);
  void add_rule(SideRules& group, const Instance& instance, uint32_t count) const;
  Lexicon::Costs lexical_costs(const Instance& instance) const;

  const Lexicon& lexicon_;
  const std::vector<bool>& unwritable_;
  std::vector<Word> source_words_;
  SideRules draft_;
};

}  // namespace corpus
