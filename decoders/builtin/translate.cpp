// One sentence, from its words to texts and feature values.
#include <map>

#include "builtin/feature_row.h"
#include "builtin/kbest.h"

namespace mtfeat {
namespace {

class ListReader {
 public:
  ListReader(RuleScorer& scorer, const Forest& forest)
      : request_(scorer.request),
        has_phrases_(request_.settings.search == SearchSettings::kPhrases),
        forest_(forest),
        kbest_(forest, request_.unique),
        features_(scorer) {}

  Translations read() {
    Translations result;
    std::vector<double> rows;
    std::vector<size_t> row_starts{0};
    std::string text;
    const uint32_t goal = uint32_t(forest_.hypotheses.size() - 1);
    for (size_t rank = 0; rank < request_.k; ++rank) {
      const Derivation* derivation = kbest_.find(goal, rank);
      if (!derivation) break;
      result.scores.push_back(derivation->score);
      text.clear();
      features_.finish(collect(*derivation, text), rows);
      row_starts.push_back(rows.size());
      result.texts.push_back(text);
      if (request_.derivation) list_rules(*kbest_.find(goal, rank), result.derivations.emplace_back(), result.applied);
    }
    const Vocabulary& names = features_.names();
    for (uint32_t id = 0; id < names.size(); ++id) result.names.emplace_back(names[id]);
    result.features.resize(result.texts.size() * names.size());
    for (size_t rank = 0; rank < result.texts.size(); ++rank)
      std::copy(rows.data() + row_starts[rank], rows.data() + row_starts[rank + 1], result.features.data() + rank * names.size());
    return result;
  }

 private:
  Derivation tail(const Derivation& derivation, uint32_t nonterminal) {
    return *kbest_.find(forest_.arcs[derivation.arc].tails[nonterminal], derivation.ranks[nonterminal]);
  }

  FeatureRow::Yield collect(Derivation derivation, std::string& text) {
    const Arc& arc = forest_.arcs[derivation.arc];
    features_.add_rule(arc);
    DerivationScorer::Tails tails{};
    arc.for_each_symbol([&](Symbol symbol) {
      if (symbol < 0) {
        tails[nonterminal_number(symbol)] = collect(tail(derivation, nonterminal_number(symbol)), text);
        return;
      }
      if (!text.empty()) text += ' ';
      text += arc.grammar->table.words[symbol];
    });
    return features_.add_yield(arc, tails);
  }

  // Writes the rule as cdec does, or a phrase pair as in Moses's table.
  std::string rule_text(const Arc& arc) const {
    const Table& table = arc.grammar->table;
    std::string text = has_phrases_ ? "" : "[" + std::string(table.labels[arc.rule->label]) + "] ||| ";
    std::vector<std::string> nonterminals;
    for (Symbol symbol : table.source(arc.rule->side)) {
      if (symbol < 0) {
        const std::string label(table.labels[nonterminal_number(symbol)]);
        nonterminals.push_back("[" + label + "," + std::to_string(nonterminals.size() + 1) + "]");
      }
      text += symbol < 0 ? View(nonterminals.back()) : table.words[symbol];
      text += ' ';
    }
    text += "|||";
    for (Symbol symbol : table.target(*arc.rule)) {
      text += ' ';
      text += symbol < 0 ? View(nonterminals[nonterminal_number(symbol)]) : table.words[symbol];
    }
    return text;
  }

  // Parents come before their nonterminals, and phrases in the order of the translation.
  void list_rules(Derivation derivation, std::vector<uint32_t>& numbers, std::vector<AppliedRule>& applied) {
    const Arc& arc = forest_.arcs[derivation.arc];
    if (arc.follows_tail()) list_rules(tail(derivation, 0), numbers, applied);
    const bool adds_marker = arc.grammar->target(*arc.rule).size < arc.rule->target_size;
    if (!adds_marker || arc.grammar->settings.role != TableSettings::kGlue) {
      std::array<Span, 1 + kMaxArity> spans{arc.span()};
      for (uint32_t nonterminal = 0; nonterminal < arc.rule->arity; ++nonterminal)
        spans[1 + nonterminal] = forest_.arcs[tail(derivation, nonterminal).arc].span();
      const auto [known, added] = applied_.try_emplace({arc.rule, spans}, uint32_t(applied.size()));
      if (added) {
        const int64_t index = arc.grammar == &request_.grammars[0]->grammar ? int64_t(arc.index) : -1;
        AppliedRule& rule = applied.emplace_back(AppliedRule{arc.span(), {}, rule_text(arc), index});
        auto has_words = [](Span span) { return span.first < span.second; };  // the nonterminal over <s> has none
        std::copy_if(spans.begin() + 1, spans.end(), std::back_inserter(rule.nonterminals), has_words);
      }
      numbers.push_back(known->second);
    }
    for (uint32_t nonterminal = 0; nonterminal < arc.rule->arity; ++nonterminal)
      list_rules(tail(derivation, nonterminal), numbers, applied);
  }

  const Request& request_;
  const bool has_phrases_;
  const Forest& forest_;
  KBest kbest_;
  FeatureRow features_;
  std::map<std::pair<const Rule*, std::array<Span, 1 + kMaxArity>>, uint32_t> applied_;  // by rule and spans
};

}  // namespace

Translations translate(const Request& request) {
  RuleScorer scorer(request);
  const Forest forest = request.settings.search == SearchSettings::kPhrases ? search_phrases(scorer) : search_chart(scorer);
  return forest.hypotheses.empty() ? Translations() : ListReader(scorer, forest).read();
}

}  // namespace mtfeat
