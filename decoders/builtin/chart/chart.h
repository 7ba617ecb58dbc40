// Parsing the source sentence: which rules apply to which spans. The models only sort each side's rules.
#pragma once

#include "builtin/rule_scorer.h"

namespace mtfeat {

struct Edge {
  const RuleGroup* group;
  const ScoredRule* best_rule;
  double best_estimate;       // that of the best rule, which is all that the search reads of many edges
  uint32_t tails[kMaxArity];  // nodes, or kNone
};

// A label over a span, with every way to build it.
struct Node {
  Span span;  // in the sentence, so without its markers
  uint32_t label;
  uint32_t first_edge, edge_count;
};

class Chart {
 public:
  explicit Chart(RuleScorer& scorer);

  const std::vector<Node>& nodes() const { return nodes_; }  // each after its tails
  uint32_t goal() const { return goal_; }                    // kNone without a parse
  Slice<Edge> edges(const Node& node) const { return {edges_.data() + node.first_edge, node.edge_count}; }
  // Whether the node's translations can stand only at the start of the output.
  bool starts_sentence(const Node& node) const { return goal_is_glue_only_ && node.label == goal_label_; }

 private:
  static constexpr size_t kUsualEdges = 64;  // in a cell

  // The start of a source side, matched up to the end of a cell. It is small enough to be passed in registers.
  struct Prefix {
    uint32_t grammar;
    uint32_t node;  // in its trie
    uint32_t tails[kMaxArity];
  };
  struct Range {
    uint32_t first = 0;
    uint32_t last = 0;
  };
  // A span's parts of the lists that have these names.
  struct Cell {
    Range before_words;
    Range before_nonterminals;
    Range nodes;
  };
  // A grammar's own numbers for the sentence's words and the chart's labels.
  struct Numbering {
    std::vector<uint32_t> words, labels, chart_labels;
  };

  const Grammar& grammar_at(uint32_t index) const { return request_.grammars[index]->grammar; }
  // Moses never applies a rule whose source side is a single nonterminal.
  bool has_unary_rules() const { return !markers_; }
  void number_symbols();
  void rank_labels();
  Cell& cell(int start, int end);
  bool applies(uint32_t grammar, int start, int end) const;
  void fill(int start, int end);
  void add_node();
  void advance(Prefix prefix, Symbol symbol, uint32_t tail);
  void advance_over(Prefix prefix, uint32_t node);
  void open(uint32_t label);
  uint32_t match_of(Prefix whole);

  RuleScorer& scorer_;
  const Request& request_;
  const int markers_;  // 1 if the sentence is parsed between <s> and </s>, and else 0
  const int length_;   // with the markers
  int width_ = 0;
  Span span_;  // of the cell being filled, as in a node
  Vocabulary labels_;
  std::vector<Numbering> numberings_;
  std::vector<uint32_t> ranks_;  // by label: the child of a unary rule ranks below its parent
  std::vector<Cell> cells_;
  // The prefixes that a word may continue, and those that a nonterminal may, cell after cell.
  std::vector<Prefix> before_words_;
  std::vector<Prefix> before_nonterminals_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;                       // node after node
  std::vector<uint32_t> pending_;                 // the labels that have edges in the cell being filled, but no node yet
  std::vector<std::vector<Edge>> pending_edges_;  // by label
  // Most edges have the label of the one before, so they can be stored without waiting for their own to be read.
  uint32_t open_label_ = kNone;
  std::vector<Edge>* open_edges_ = nullptr;
  std::vector<int32_t> positions_;
  uint32_t goal_label_, goal_ = kNone;
  bool goal_is_glue_only_ = true;
};

}  // namespace mtfeat
