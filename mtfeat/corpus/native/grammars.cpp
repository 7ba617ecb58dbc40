// Computes cdec's features for extracted hierarchical rules, and writes the rules as text or into a store.
#include "grammars.h"

#include "number_text.h"

namespace corpus {

namespace {

constexpr View kNonterminals[kFirstWord] = {"[X,1]", "[X,2]"};
constexpr std::array<View, 7> kFeatures{"EgivenFCoherent", "SampleCountF", "CountEF",      "MaxLexFgivenE",
                                        "MaxLexEgivenF",   "IsSingletonF", "IsSingletonFE"};
constexpr size_t kMaxFeatureBytes = kFeatures.size() * (sizeof " EgivenFCoherent=" + kMaxNumberBytes);
constexpr size_t kBlockBytes = 64;
constexpr size_t kSidesAhead = 4;  // how early a side's rules are prefetched

double log_count(uint32_t count) {
  static const auto table = [] {
    std::array<double, 1024> logs{};
    for (size_t number = 1; number < logs.size(); ++number) logs[number] = std::log10(number);
    return logs;
  }();
  return count < table.size() ? table[count] : std::log10(count);
}

// Returns the values in the order of kFeatures.
inline std::array<FiveDecimals, kFeatures.size()> feature_values(const SideRules& side, const SideRules::Rule& rule) {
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

// Each symbol is followed by a space.
void append_source(std::string& text, const SideRules& side, const Bitext& bitext) {
  for (Symbol symbol : side.source()) text.append(spelling(symbol, bitext.source)).push_back(' ');
}

// Copies blocks of a fixed size, which needs no call of memcpy. So both the text and `out` must have a block to spare.
char* put_blocks(char* out, View text) {
  for (size_t done = 0; done < text.size(); done += kBlockBytes) std::memcpy(out + done, text.data() + done, kBlockBytes);
  return out + text.size();
}

// The features are unrolled, so that the length of each name is a constant.
template <size_t... Feature>
char* put_features(char* out, const std::array<FiveDecimals, kFeatures.size()>& values, std::index_sequence<Feature...>) {
  ((out = values[Feature].put(put(put(put(out, " "), kFeatures[Feature]), "="))), ...);
  return out;
}

}  // namespace

GrammarWriter::GrammarWriter(const Bitext& bitext) : bitext_(bitext), short_spellings_(bitext.target.vocabulary.size()) {
  for (Symbol symbol = 0; symbol < short_spellings_.size(); ++symbol) {
    const View word = spelling(symbol, bitext.target);
    symbol_room_ = std::max(symbol_room_, word.size() + 1);
    ShortSpelling& entry = short_spellings_[symbol];
    if (word.size() >= entry.text.size()) continue;
    put(put(entry.text.data(), word), " ");
    entry.size = uint8_t(word.size() + 1);
  }
}

inline char* GrammarWriter::put_target(char* out, Slice<Symbol> target) const {
  for (Symbol symbol : target) {
    const ShortSpelling& entry = short_spellings_[symbol];
    std::memcpy(out, &entry, sizeof entry);
    out = entry.size ? out + entry.size : put(put(out, spelling(symbol, bitext_.target)), " ");
  }
  return out;
}

View GrammarWriter::write(Slice<const SideRules*> sides, std::string& buffer) const {
  size_t size = 0;
  std::string start;  // of each line of one side: "[X] ||| source ||| "
  for (size_t index = 0; index < sides.size; ++index) {
    __builtin_prefetch(sides[std::min(index + 2 * kSidesAhead, sides.size - 1)]);
    const SideRules* const ahead = sides[std::min(index + kSidesAhead, sides.size - 1)];
    __builtin_prefetch(ahead->symbols.data);
    __builtin_prefetch(ahead->rules.data);

    const SideRules* const side = sides[index];
    append_source(start.assign("[X] ||| "), *side, bitext_);
    const size_t start_size = start.append("||| ").size();
    start.append(kBlockBytes, ' ');
    side->for_each([&](const SideRules::Rule& rule, Slice<Symbol> target, Slice<Symbol> alignment) {
      const size_t room = start.size() + target.size * symbol_room_ + kMaxFeatureBytes +
                          alignment.size * sizeof " 29-29" + sizeof "||| |||\n";
      if (size + room > buffer.size()) buffer.resize(2 * size + room);
      char* out = put_blocks(buffer.data() + size, {start.data(), start_size});
      out = put_target(out, target);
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
    count += side.rules.size;
    items += side.symbols.size;
  });
  rules.reserve(count, items);
  std::vector<std::vector<uint32_t>> runs(batch.input.sentences());
  for (size_t sentence = 0; sentence < runs.size(); ++sentence) {
    for (const SideRules* side : batch.grammar(sentence)) {
      runs[sentence].insert(runs[sentence].end(), {add_side(*side), uint32_t(side->rules.size)});
    }
  }
  return runs;
}

// Returns the number of the side's first rule.
uint32_t GrammarStore::add_side(const SideRules& side) {
  std::string text;
  append_source(text, side, bitext_);
  text.pop_back();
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
