// Counts one source phrase's translations, and gives each its alignment and lexical weights as Moses does.
#include "source_phrase.h"

#include <cmath>
#include <tuple>

namespace corpus {

namespace {

using mtfeat::kNone;

enum Side { kSource, kTarget };
enum Orientation { kMonotone, kSwap, kDiscontinuous };

// For each word of one side, the words of the other that it is aligned to, as bits.
using AlignedWords = std::array<uint32_t, kMaxSpan>;

struct PairOccurrence {
  Span source;
  Span target;
};

AlignedWords aligned_words(const Bitext& bitext, PairOccurrence pair, Side side) {
  AlignedWords sets{};
  for (uint32_t source = 0; source < pair.source.size(); ++source) {
    for (Position partner : bitext.partners(pair.source.begin + source)) {
      const uint32_t target = partner - pair.target.begin;
      if (side == kSource) sets[source] |= 1u << target;
      else sets[target] |= 1u << source;
    }
  }
  return sets;
}

// Compares two sets of positions, given as bits, as their sorted lists compare. `a & -a` is the lowest bit.
bool is_lesser_list(uint32_t a, uint32_t b) {
  while (a && b && (a & -a) == (b & -b)) {
    a &= a - 1;
    b &= b - 1;
  }
  return (a & -a) < (b & -b);
}

// Moses scores with word tables that it has printed with seven decimals, which shows in rare words.
double as_printed(double probability) {
  const double rounded = double(std::rint(probability * 1e7L) / 1e7L);
  return rounded ? rounded : probability;
}

// The product, over the words of `side`, of the mean probability of the word given each that it is aligned to.
double lexical_weight(const PhraseTableIndex& index, PairOccurrence pair, Side side) {
  const Slice<Word> source = index.bitext.source.words(pair.source);
  const Slice<Word> target = index.bitext.target.words(pair.target);
  const Slice<Word> own = side == kSource ? source : target;
  const Slice<Word> others = side == kSource ? target : source;
  const AlignedWords sets = aligned_words(index.bitext, pair, side);
  double weight = 1;
  for (uint32_t word = 0; word < own.size; ++word) {
    const auto given = [&](Word other) {
      return as_printed(side == kSource ? index.lexicon.source_probability(own[word], other)
                                        : index.lexicon.target_probability(other, own[word]));
    };
    double sum = 0;
    for (uint32_t rest = sets[word]; rest; rest &= rest - 1) sum += given(others[__builtin_ctz(rest)]);
    weight *= sets[word] ? sum / __builtin_popcount(sets[word]) : given(kNoWord);
  }
  return weight;
}

// The occurrences of one source phrase's pairs, summed by target phrase and by alignment.
class PairTallies {
 public:
  struct Tally {
    SourcePhrase::Pair pair;
    uint32_t first_variant;
  };

  explicit PairTallies(const Bitext& bitext) : bitext_(bitext) {}

  void add(PairOccurrence occurrence) {
    Tally& tally = tally_of(occurrence.target);
    ++tally.pair.count;
    const Position before = occurrence.source.begin - 1;
    const Position after = occurrence.source.end;
    ++tally.pair.orientations[0][orientation(before, after, occurrence.target.begin - 1)];
    ++tally.pair.orientations[1][orientation(after, before, occurrence.target.end)];
    ++variant_of(occurrence, tally).count;
  }

  // Moses breaks a tie separately for each direction. It takes the greater, comparing the words' alignment lists.
  PairOccurrence commonest_alignment(const Tally& tally, Side side) const {
    const auto is_worse = [&](const Variant& a, const Variant& b) {
      if (a.count != b.count) return a.count < b.count;
      const AlignedWords one = aligned_words(bitext_, a.example, side);
      const AlignedWords other = aligned_words(bitext_, b.example, side);
      return std::lexicographical_compare(one.begin(), one.end(), other.begin(), other.end(), is_lesser_list);
    };
    const Variant* best = &variants_[tally.first_variant];
    for (uint32_t number = best->next; number != kNone; number = variants_[number].next) {
      if (is_worse(*best, variants_[number])) best = &variants_[number];
    }
    return best->example;
  }

  std::vector<Tally> tallies;

 private:
  // One of a pair's alignments. They form a list, with the first that was seen at its head.
  struct Variant {
    uint64_t hash;
    PairOccurrence example;
    uint32_t count;
    uint32_t next;
  };

  Tally& tally_of(Span target) {
    const uint64_t hash = hash_phrase(bitext_.target.words(target));
    if (2 * tallies.size() >= slots_.size()) {
      slots_.assign(std::max<size_t>(4 * slots_.size(), 16), kNone);
      for (uint32_t number = 0; number < tallies.size(); ++number) slot_of(tallies[number].pair.hash) = number;
    }
    uint32_t& slot = slot_of(hash);
    if (slot == kNone) {
      slot = uint32_t(tallies.size());
      tallies.push_back({{hash, target, {}, 0, 0, 0, {}}, kNone});
    }
    return tallies[slot];
  }

  uint32_t& slot_of(uint64_t hash) {
    const size_t mask = slots_.size() - 1;
    size_t index = hash >> 32 & mask;
    while (slots_[index] != kNone && tallies[slots_[index]].pair.hash != hash) index = (index + 1) & mask;
    return slots_[index];
  }

  Variant& variant_of(PairOccurrence occurrence, Tally& tally) {
    uint64_t hash = 1;
    for (Position at = occurrence.source.begin; at < occurrence.source.end; ++at) {
      uint32_t targets = 0;
      for (Position partner : bitext_.partners(at)) targets |= 1u << (partner - occurrence.target.begin);
      hash = extend_hash(hash, targets);
    }
    uint32_t* link = &tally.first_variant;
    while (*link != kNone && variants_[*link].hash != hash) link = &variants_[*link].next;
    if (*link != kNone) return variants_[*link];
    *link = uint32_t(variants_.size());
    return variants_.emplace_back(Variant{hash, occurrence, 0, kNone});
  }

  bool is_aligned(Position source, Position target) const {
    if (source + 1 == bitext_.source.tokens.size) return false;  // the last boundary
    const Slice<Position> partners = bitext_.partners(source);
    return std::count(partners.begin(), partners.end(), target);
  }

  // `target` is next to the pair, `same_side` is the source position on that side, and `other_side` the opposite one.
  Orientation orientation(Position same_side, Position other_side, Position target) const {
    // A sentence pair's boundaries count as aligned to each other.
    if (bitext_.target.tokens[target] == kBoundary) {
      return bitext_.source.tokens[same_side] == kBoundary ? kMonotone : kDiscontinuous;
    }
    const bool is_monotone = is_aligned(same_side, target);
    if (is_monotone == is_aligned(other_side, target)) return kDiscontinuous;
    return is_monotone ? kMonotone : kSwap;
  }

  const Bitext& bitext_;
  std::vector<uint32_t> slots_;  // a hash table of the tallies' numbers
  std::vector<Variant> variants_;
};

// Lists the pairs that go into the table, in the order of their lines.
std::vector<const PairTallies::Tally*> kept_pairs(const PhraseTableIndex& index, const PairTallies& all) {
  using Tally = PairTallies::Tally;
  std::vector<const Tally*> kept;
  for (const Tally& tally : all.tallies) {
    const Slice<Word> words = index.bitext.target.words(tally.pair.target);
    const auto is_unwritable = [&](Word word) { return index.unwritable_targets[word]; };
    if (std::none_of(words.begin(), words.end(), is_unwritable)) kept.push_back(&tally);
  }
  if (kept.size() > index.max_targets) {
    // Of equally frequent targets the shorter are kept: the longer mostly add unaligned words.
    const auto rank = [](const Tally* each) {
      return std::tuple(-int64_t{each->pair.count}, each->pair.target.size(), each->pair.hash);
    };
    std::nth_element(kept.begin(), kept.begin() + index.max_targets, kept.end(),
                     [&](const Tally* a, const Tally* b) { return rank(a) < rank(b); });
    kept.resize(index.max_targets);
  }
  std::vector<std::pair<std::string, const Tally*>> spelt;
  spelt.reserve(kept.size());
  for (const Tally* each : kept) {
    spelt.emplace_back(phrase_field(index.bitext.target, index.bitext.target.words(each->pair.target)), each);
  }
  std::sort(spelt.begin(), spelt.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::transform(spelt.begin(), spelt.end(), kept.begin(), [](const auto& each) { return each.second; });
  return kept;
}

}  // namespace

std::string phrase_field(const FinishedText& text, Slice<Word> words) {
  std::string field;
  for (Word word : words) field.append(text.vocabulary[word]).push_back(' ');
  field += "||| ";
  return field;
}

SourcePhrase::SourcePhrase(const PhraseTableIndex& index, Slice<Position> positions, uint32_t length)
    : words(index.bitext.source.words({positions[0], positions[0] + length})),
      field(phrase_field(index.bitext.source, words)) {
  PairTallies all(index.bitext);
  index.pairs.for_each_fetched(positions, length, [&](Position at) {
    const Span source{at, at + length};
    index.pairs.for_each_target(source, [&](Span target) {
      all.add({source, target});
      ++count;
    });
  });
  const auto kept = kept_pairs(index, all);
  pairs.reserve(kept.size());
  for (const PairTallies::Tally* tally : kept) {
    Pair& pair = pairs.emplace_back(tally->pair);
    const PairOccurrence example = all.commonest_alignment(*tally, kTarget);
    pair.source_weight = lexical_weight(index, all.commonest_alignment(*tally, kSource), kSource);
    pair.target_weight = lexical_weight(index, example, kTarget);
    pair.points.begin = uint32_t(points.size());
    const AlignedWords sources = aligned_words(index.bitext, example, kTarget);
    for (uint16_t word = 0; word < example.target.size(); ++word) {
      for (uint32_t rest = sources[word]; rest; rest &= rest - 1) points.push_back({uint16_t(__builtin_ctz(rest)), word});
    }
    pair.points.end = uint32_t(points.size());
  }
}

}  // namespace corpus
