// What Python asks of the search, and what it gets back.
#pragma once

#include "builtin/grammar/scoring.h"
#include "builtin/phrase/reordering.h"

namespace mtfeat {

// A feature whose value is a multiple of what the decoder measures. With no name, it is off.
struct ScaledFeature {
  std::string name;
  double scale;

  double weight(const Weights& weights) const { return weights[name] * scale; }
};

struct ModelFeatures {
  const HistoryModel* model;
  std::vector<ScaledFeature> features;  // one for each of its values
};

struct SearchSettings {
  // A marked chart parses the sentence between <s> and </s>, as Moses does.
  enum Search { kChart, kMarkedChart, kPhrases };

  Search search;
  std::array<ScaledFeature, kCounts> counts;
  std::vector<ModelFeatures> models;
  uint32_t pop_limit;  // hypotheses tried for a chart's node, or kept in a stack
  std::string goal;    // the label of the chart's root
  bool even_pops;      // whether each of its nodes gets the pop limit itself, however large that is

  // The rest is for the phrase-based search.
  std::vector<const ReorderingModel*> reordering;
  uint32_t distortion_limit;
  double beam_width;  // how far below a stack's best a hypothesis may rank
};

struct Request {
  const SearchSettings& settings;
  const Weights& weights;
  std::vector<const WeightedGrammar*> grammars;
  std::vector<std::string> words;
  size_t k;
  bool unique, derivation;
};

struct AppliedRule {
  Span span;
  std::vector<Span> nonterminals;
  std::string text;
  int64_t index;  // in the first grammar's list, or -1 for a rule of another
};

// No texts means that the sentence has no parse.
struct Translations {
  std::vector<std::string> texts, names;
  std::vector<double> features, scores;  // features has a row for each text
  // On request: each rule that is used, once, and the numbers of each text's, parents first.
  std::vector<AppliedRule> applied;
  std::vector<std::vector<uint32_t>> derivations;
};

Translations translate(const Request& request);

}  // namespace mtfeat
