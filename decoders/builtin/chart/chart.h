// Parsing the source sentence: which rules apply to which spans. The language model only sorts each side's rules.
#pragma once

#include <map>

#include "builtin/request.h"

namespace mtfeat {

struct ScoredRule {
  const Rule* rule;
  uint32_t index;   // in the grammar's list
  double score;     // weights times features, the language model aside
  double estimate;  // with the language model's view of the target's words alone
};

// The rules of one source side and label, at one match if that matters, best estimate first.
struct RuleGroup {
  const Grammar* grammar;
  uint32_t label, match;
  std::vector<ScoredRule> rules;
};

struct Edge {
  const RuleGroup* group;
  uint32_t tails[kMaxGaps];  // nodes, or kNone
};

// A label over a span, with every way to build it.
struct Node {
  Span span;
  uint32_t label;
  std::vector<Edge> edges;
};

class Chart {
 public:
  Chart(const Request& request, NgramCache& ngrams);

  const std::vector<Node>& nodes() const { return nodes_; }  // each after its tails
  uint32_t goal() const { return goal_; }                    // kNone without a parse
  View label(uint32_t id) const { return labels_[id]; }
  // Whether the node's translations can stand only at the start of the output.
  bool starts_sentence(const Node& node) const { return goal_is_glue_only_ && node.label == goal_label_; }

 private:
  // The start of a source side, matched up to the end of a cell.
  struct Prefix {
    uint32_t grammar;
    const TrieNode* node;
    uint32_t tails[kMaxGaps];
  };
  struct Cell {
    std::vector<Prefix> prefixes;
    uint32_t first_node = 0, last_node = 0;
  };
  // A grammar's own numbers for the sentence's words and the chart's labels.
  struct Numbering {
    std::vector<uint32_t> words, labels, chart_labels;
  };

  const Grammar& grammar_at(uint32_t index) const { return request_.grammars[index]->grammar; }
  void number_symbols();
  void rank_labels();
  Cell& cell(int start, int end);
  bool applies(uint32_t grammar, int start, int end) const;
  void fill(int start, int end);
  void advance(const Prefix& prefix, Symbol symbol, uint32_t tail, Cell& into);
  void advance_over(const Prefix& prefix, uint32_t node, Cell& into);
  const std::vector<RuleGroup>& groups(uint32_t grammar, const TrieNode& side, uint32_t match);
  uint32_t match_of(const Prefix& whole);

  const Request& request_;
  NgramCache& ngrams_;
  const int length_, width_;
  std::array<double, kBuiltinCount> builtin_weights_;
  Vocabulary labels_;
  std::vector<Numbering> numberings_;
  std::vector<uint32_t> ranks_;  // by label: the child of a unary rule ranks below its parent
  std::vector<Cell> cells_;
  std::vector<Node> nodes_, pending_;
  std::map<std::pair<const TrieNode*, uint32_t>, std::vector<RuleGroup>> groups_;
  Span span_;  // being filled
  std::vector<int32_t> positions_;
  uint32_t goal_label_, goal_ = kNone;
  bool goal_is_glue_only_ = true;
};

}  // namespace mtfeat
