#include "grammars.h"

#include "rounding.h"

namespace corpus {

namespace {

constexpr View kNonterminals[kFirstWord] = {"[X,1]", "[X,2]"};
constexpr std::array<View, 7> kFeatures{"EgivenFCoherent", "SampleCountF", "CountEF",      "MaxLexFgivenE",
                                        "MaxLexEgivenF",   "IsSingletonF", "IsSingletonFE"};
constexpr size_t kMaxFeatureBytes = kFeatures.size() * (sizeof " EgivenFCoherent=" + kMaxNumberBytes);

double log_count(uint32_t count) {
  static const auto table = [] {
    std::array<double, 1024> logs{};
    for (size_t number = 1; number < logs.size(); ++number) logs[number] = std::log10(number);
    return logs;
  }();
  return count < table.size() ? table[count] : std::log10(count);
}

std::array<FiveDecimals, kFeatures.size()> feature_values(const SideRules& side, const SideRules::Rule& rule) {
  return {log_count(side.samples) - log_count(rule.count),
          log_count(side.samples + 1),
          log_count(rule.count + 1),
          rule.costs.source_given_target,
          rule.costs.target_given_source,
          side.total == 1,
          rule.count == 1};
}

View spelling(Symbol symbol, const FinishedText& text) {
  return symbol < kFirstWord ? kNonterminals[symbol] : text.vocabulary[symbol];
}

std::string source_text(const SideRules& side, const Bitext& bitext) {
  std::string text;
  for (Symbol symbol : side.source()) text.append(spelling(symbol, bitext.source)).push_back(' ');
  text.pop_back();
  return text;
}

// The features are unrolled, so that the length of each name is a constant.
template <size_t... Feature>
char* put_features(char* out, const std::array<FiveDecimals, kFeatures.size()>& values, std::index_sequence<Feature...>) {
  ((out = values[Feature].put(put(put(put(out, " "), kFeatures[Feature]), "="))), ...);
  return out;
}

}  // namespace

View write_grammar(const Bitext& bitext, const std::vector<const SideRules*>& sides, std::string& buffer) {
  size_t size = 0;
  std::string start;
  for (const SideRules* side : sides) {
    start.assign("[X] ||| ").append(source_text(*side, bitext)).append(" ||| ");
    side->for_each([&](const SideRules::Rule& rule, Slice<Symbol> target, Slice<Symbol> alignment) {
      size_t room = start.size() + kMaxFeatureBytes + alignment.size * sizeof " 29-29" + sizeof "||| |||\n";
      for (Symbol symbol : target) room += spelling(symbol, bitext.target).size() + 1;
      if (size + room > buffer.size()) buffer.resize(2 * size + room);
      char* out = put(buffer.data() + size, start);
      for (Symbol symbol : target) out = put(put(out, spelling(symbol, bitext.target)), " ");
      out = put(out, "|||");
      out = put_features(out, feature_values(*side, rule), std::make_index_sequence<kFeatures.size()>());
      out = put(out, " |||");
      for (Symbol point : alignment) {
        out = put_whole(put(out, " "), point_source(point));
        out = put_whole(put(out, "-"), point_target(point));
      }
      size = put(out, "\n") - buffer.data();
    });
  }
  return {buffer.data(), size};
}

GrammarStore::GrammarStore(const Bitext& bitext)
    : rules(bitext, {kFeatures.begin(), kFeatures.end()}), bitext_(bitext) {}

std::vector<std::vector<uint32_t>> GrammarStore::add(const InputBatch& batch) {
  size_t count = 0;
  size_t items = 0;
  batch.for_each_side([&](const SideRules& side) {
    count += side.rules.size();
    items += side.symbols.size();
  });
  rules.reserve(count, items);
  std::vector<std::vector<uint32_t>> runs(batch.input.sentences());
  for (size_t sentence = 0; sentence < runs.size(); ++sentence) {
    for (const SideRules* side : batch.grammar(sentence)) {
      runs[sentence].insert(runs[sentence].end(), {add_side(*side), uint32_t(side->rules.size())});
    }
  }
  return runs;
}

// Returns the number of the side's first rule.
uint32_t GrammarStore::add_side(const SideRules& side) {
  const std::string text = source_text(side, bitext_);
  if (const uint32_t known = rules.table.side_texts.find(text); known != mtfeat::kNone) return first_rules_[known];
  first_rules_.push_back(uint32_t(rules.table.rules.size));
  rules.add_side(text, side.source());
  side.for_each([&](const SideRules::Rule& rule, Slice<Symbol> target, Slice<Symbol> alignment) {
    points_.clear();
    for (Symbol point : alignment) points_.push_back({point_source(point), point_target(point)});
    const auto rounded = feature_values(side, rule);
    std::array<double, kFeatures.size()> values;
    std::transform(rounded.begin(), rounded.end(), values.begin(), [](FiveDecimals each) { return each.value(); });
    rules.add_rule(target, slice_of(points_), values.data());
  });
  return first_rules_.back();
}

}  // namespace corpus
