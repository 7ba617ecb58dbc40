// Computes cdec's features for extracted hierarchical rules, and writes the rules as text or into a store.
#include "grammars.h"

#include "common/team.h"
#include "large_vector.h"
#include "number_text.h"

namespace corpus {

namespace {

constexpr View kNonterminals[kFirstWord] = {"[X,1]", "[X,2]"};
constexpr std::array<View, 7> kFeatures{"EgivenFCoherent", "SampleCountF", "CountEF",      "MaxLexFgivenE",
                                        "MaxLexEgivenF",   "IsSingletonF", "IsSingletonFE"};
constexpr size_t kMaxFeatureBytes = kFeatures.size() * (sizeof " EgivenFCoherent=" + kMaxNumberBytes);
constexpr size_t kBlockBytes = 64;
constexpr size_t kSavedBytes = 8 << 20;  // at a time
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

std::string source_text(const SideRules& side, const Bitext& bitext) {
  std::string text;
  append_source(text, side, bitext);
  text.pop_back();
  return text;
}

// Visits sides in their order. They lie all over the memory, so each is fetched ahead.
template <class Visit>
void visit_sides(Slice<const SideRules*> sides, Visit visit) {
  for (size_t index = 0; index < sides.size; ++index) {
    __builtin_prefetch(sides[std::min(index + 2 * kSidesAhead, sides.size - 1)]);
    const SideRules* const ahead = sides[std::min(index + kSidesAhead, sides.size - 1)];
    __builtin_prefetch(ahead->symbols.data);
    __builtin_prefetch(ahead->rules.data);
    visit(*sides[index]);
  }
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

// Calls `visit` with each sentence's number and each side of its grammar.
template <class Visit>
void visit_grammars(const InputBatch& batch, Visit visit) {
  for (size_t sentence = 0; sentence < batch.input.sentences(); ++sentence) {
    const std::vector<const SideRules*> sides = batch.grammar(sentence);
    for (size_t index = 0; index < sides.size(); ++index) {
      const SideRules* const ahead = sides[std::min(index + 4 * kSidesAhead, sides.size() - 1)];
      __builtin_prefetch(&ahead->rules);
      __builtin_prefetch(&ahead->first_stored);
      visit(sentence, *sides[index]);
    }
  }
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
  visit_sides(sides, [&](const SideRules& side) {
    append_source(start.assign("[X] ||| "), side, bitext_);
    const size_t start_size = start.append("||| ").size();
    start.append(kBlockBytes, ' ');
    side.for_each([&](const SideRules::Rule& rule, Slice<Symbol> target, Slice<Symbol> alignment) {
      const size_t room = start.size() + target.size * symbol_room_ + kMaxFeatureBytes +
                          alignment.size * sizeof " 29-29" + sizeof "||| |||\n";
      if (size + room > buffer.size()) buffer.resize(2 * size + room);
      char* out = put_blocks(buffer.data() + size, {start.data(), start_size});
      out = put_target(out, target);
      out = put(out, "|||");
      out = put_features(out, feature_values(side, rule), std::make_index_sequence<kFeatures.size()>());
      out = put(out, " |||");
      for (Symbol point : alignment) {
        out = put_whole(put(out, " "), point_source(point));
        out = put_whole(put(out, "-"), point_target(point));
      }
      size = put(out, "\n") - buffer.data();
    });
  });
  return {buffer.data(), size};
}

GrammarStore::GrammarStore(const Bitext& bitext)
    : rules(bitext, {kFeatures.begin(), kFeatures.end()}), bitext_(bitext) {}

std::vector<std::vector<uint32_t>> GrammarStore::add(const InputBatch& batch, size_t threads) {
  Sides in_text_order;
  visit_grammars(batch, [&](size_t, const SideRules& side) {
    if (side.sentence_count++ == 0) in_text_order.push_back(&side);
  });

  // The sides that several sentences have come first. The others then lie sentence by sentence, so that decoding a few
  // sentences brings only a small part of the store into memory.
  Sides shared_first = in_text_order;
  std::stable_partition(shared_first.begin(), shared_first.end(), [](const SideRules* side) { return side->sentence_count > 1; });
  Sides new_sides;
  size_t items = 0;
  for (const SideRules* side : shared_first) {
    side->first_stored = place(*side, new_sides);
    items += side->symbols.size;
  }
  rules.reserve(rule_count_ - rules.table.rules.size, items);

  // Each job fills its own arrays of the table. The longest come first.
  std::vector<std::vector<uint32_t>> runs(batch.input.sentences());
  const std::function<void()> jobs[] = {
      [&] {
        number_words(in_text_order);
        add_rules(new_sides);
      },
      [&] { add_values(new_sides); },
      [&] { add_alignments(new_sides); },
      [&] { add_texts(new_sides); },
      [&] {
        visit_grammars(batch, [&](size_t sentence, const SideRules& side) {
          runs[sentence].insert(runs[sentence].end(), {side.first_stored, uint32_t(side.rules.size)});
        });
      },
  };
  mtfeat::Team(std::min(threads, std::size(jobs))).run(std::size(jobs), [&](size_t job) { jobs[job](); });
  return runs;
}

// The file's cache takes over the table's pages as they are written. That halves the memory that the two need, and in a
// virtual machine a page that has just been freed is several times as quick to get as another.
void GrammarStore::save(const mtfeat::BlobWriter& blob) {
  const auto write_and_discard = [&](View bytes) {
    for (size_t at = 0; at < bytes.size(); at += kSavedBytes) {
      const View piece = bytes.substr(at, kSavedBytes);
      blob.write(piece);
      discard(bytes.data(), at + piece.size());
    }
  };
  rules.table.transfer(mtfeat::BlobWriter{write_and_discard});
}

// Returns the number of the side's first rule. Unless an earlier batch had the side, it joins `new_sides`.
uint32_t GrammarStore::place(const SideRules& side, Sides& new_sides) {
  if (rules.table.side_texts.size() > 0) {
    const uint32_t known = rules.table.side_texts.find(source_text(side, bitext_));
    if (known != mtfeat::kNone) return first_rules_[known];
  }
  new_sides.push_back(&side);
  first_rules_.push_back(uint32_t(rule_count_));
  rule_count_ += side.rules.size;
  return first_rules_.back();
}

// Gives the words the numbers that reading the grammars' text would, although the rules are stored in another order.
void GrammarStore::number_words(const Sides& sides) {
  visit_sides(slice_of(sides), [&](const SideRules& side) {
    rules.number_source_words(side.source());
    side.for_each([&](const SideRules::Rule&, Slice<Symbol> target, Slice<Symbol>) { rules.number_target_words(target); });
  });
}

void GrammarStore::add_rules(const Sides& sides) {
  visit_sides(slice_of(sides), [&](const SideRules& side) {
    rules.add_side(side.source());
    side.for_each([&](const SideRules::Rule&, Slice<Symbol> target, Slice<Symbol> alignment) {
      rules.add_rule(target, alignment.size);
    });
  });
}

void GrammarStore::add_values(const Sides& sides) {
  // In the table, the array's size shares a cache line with those that `add_rules` changes all the time.
  Array<double> scores = std::move(rules.table.scores);
  visit_sides(slice_of(sides), [&](const SideRules& side) {
    for (const SideRules::Rule& rule : side.rules) {
      const auto rounded = feature_values(side, rule);
      std::array<double, kFeatures.size()> values;
      std::transform(rounded.begin(), rounded.end(), values.begin(), [](FiveDecimals each) { return each.value(); });
      scores.append(values.data(), values.size());
    }
  });
  rules.table.scores = std::move(scores);
}

void GrammarStore::add_alignments(const Sides& sides) {
  Array<mtfeat::AlignmentPoint> points = std::move(rules.table.alignment_points);  // as in `add_values`
  visit_sides(slice_of(sides), [&](const SideRules& side) {
    side.for_each([&](const SideRules::Rule&, Slice<Symbol>, Slice<Symbol> alignment) {
      for (Symbol point : alignment) points.push_back({point_source(point), point_target(point)});
    });
  });
  rules.table.alignment_points = std::move(points);
}

void GrammarStore::add_texts(const Sides& sides) {
  visit_sides(slice_of(sides), [&](const SideRules& side) { rules.table.side_texts.add(source_text(side, bitext_)); });
}

}  // namespace corpus
