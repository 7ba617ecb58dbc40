// Finds and counts phrases, with or without nonterminals, and pairs of them in the corpus.
#include "counts.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace corpus {

namespace {

using mtfeat::mix;

constexpr uint64_t kSeed = 0x9e3779b97f4a7c15ull;
constexpr size_t kPrefetchDistance = 8;
constexpr size_t kFewMatches = 10;  // an estimate rests on no fewer, which keeps its error to about a third
constexpr size_t kMaxKnownTargets = 16 << 20;  // past so many remembered target sides, all are forgotten
constexpr size_t kEntryOverhead = 8;  // the memory of an empty entry, in target sides

uint64_t hash_pattern(Pattern pattern) {
  uint64_t hash = kSeed;
  for (int32_t symbol : pattern) hash = mix(hash ^ uint32_t(std::max(symbol, -1)));
  return hash;
}

}  // namespace

// Finds each run of words. Returns false if the pattern cannot occur.
bool PhraseIndex::split(Pattern pattern) {
  runs_.clear();
  if (pattern.size > max_span_) return false;
  uint32_t nonterminals = 0;
  uint64_t hash = 0;
  for (const int32_t& symbol : pattern) {
    if (symbol < 0) {
      ++nonterminals;
      continue;
    }
    const Word word = symbol;
    if (word < kFirstWord || word >= text_.vocabulary.size()) return false;
    if (nonterminals || runs_.empty()) {
      runs_.push_back({&symbol, 1, std::exchange(nonterminals, 0), suffixes_.find(word)});
      hash = mix(kSeed ^ word);
      continue;
    }
    Run& run = runs_.back();
    hash = mix(hash ^ word);
    run.suffixes = ranges_.get(hash, [&] { return suffixes_.narrow(run.suffixes, run.size, word); });
    ++run.size;
  }
  return !runs_.empty();
}

bool PhraseIndex::stands_at(const Run& run, Position at) const {
  for (uint32_t index = 0; index < run.size; ++index) {  // a boundary ends this before the text ends
    if (text_.tokens[at + index] != Word(run.words[index])) return false;
  }
  return true;
}

// Looks for the runs before `run`, and then for those after `anchor`. `partial` holds the runs from `run` to `anchor`.
void PhraseIndex::grow_left(size_t run, size_t anchor, Occurrence partial, std::vector<Occurrence>& found) const {
  if (run == 0) return grow_right(anchor + 1, partial, found);
  const Run& previous = runs_[run - 1];
  const uint32_t room = max_span_ - partial.length();
  const uint32_t least = runs_[run].nonterminals_before + previous.size;
  for (uint32_t back = 1; back <= room && text_.tokens[partial.start - back] != kBoundary; ++back) {
    if (back < least || !stands_at(previous, partial.start - back)) continue;
    grow_left(run - 1, anchor, {partial.start - back, partial.words << back | ((1u << previous.size) - 1)}, found);
  }
}

// Looks for `run` and those after it, and adds each whole occurrence to `found`. `partial` holds the runs before `run`.
void PhraseIndex::grow_right(size_t run, Occurrence partial, std::vector<Occurrence>& found) const {
  if (run == runs_.size()) return found.push_back(partial);
  const Run& next = runs_[run];
  const uint32_t least = partial.length() + next.nonterminals_before;
  for (uint32_t offset = partial.length(); offset + next.size <= max_span_; ++offset) {
    if (text_.tokens[partial.start + offset] == kBoundary) break;
    if (offset < least || !stands_at(next, partial.start + offset)) continue;
    grow_right(run + 1, {partial.start, partial.words | ((1u << next.size) - 1) << offset}, found);
  }
}

// Looks for the pattern around the occurrences of its rarest run, the anchor, until `enough` are found.
// Returns its count, scaled up from the share of those that were looked at.
double PhraseIndex::search(size_t enough, std::vector<Occurrence>& found) const {
  const auto rarest =
      std::min_element(runs_.begin(), runs_.end(), [](const Run& a, const Run& b) { return a.suffixes.size < b.suffixes.size; });
  const Position* const positions = rarest->suffixes.data;
  const size_t total = rarest->suffixes.size;
  const size_t anchor = rarest - runs_.begin();
  // Evenly spaced occurrences, and then those halfway between them, and so on.
  const Position last = text_.tokens.size - 1;
  size_t step = 1;
  size_t looked = 0;
  while (total / step >= 2 * size_t{samples_}) step *= 2;
  for (size_t first = 0; looked < total && found.size() < enough; first = step / 2) {
    for (size_t index = first; index < total; index += step, ++looked) {
      if (index + kPrefetchDistance * step < total) {
        const Position ahead = positions[index + kPrefetchDistance * step];
        __builtin_prefetch(&text_.tokens[ahead]);
        const Position far_end = anchor ? ahead - std::min(ahead, max_span_) : std::min(ahead + max_span_, last);
        __builtin_prefetch(&text_.tokens[far_end]);
      }
      grow_left(anchor, anchor, {positions[index], (1u << rarest->size) - 1}, found);
    }
    if (first) step /= 2;
  }
  return found.empty() ? 0 : static_cast<double>(found.size()) * total / looked;
}

double PhraseIndex::find(Pattern pattern, std::vector<Occurrence>& found) {
  found.clear();
  if (!split(pattern)) return 0;
  return search(samples_, found);
}

double PhraseIndex::count(Pattern pattern) {
  return counts_.get(hash_pattern(pattern), [&]() -> double {
    if (!split(pattern)) return 0;
    if (runs_.size() == 1) return runs_[0].suffixes.size;
    scratch_.clear();
    return search(kFewMatches, scratch_);
  });
}

PairCounts::Targets PairCounts::extract(Pattern source) {
  const double total = sources_.find(source, occurrences_);
  if (occurrences_.empty()) return {};
  Targets targets{{}, total / occurrences_.size()};
  if (phrase_pairs_ && *std::min_element(source.begin(), source.end()) >= 0) {
    const Word* const words = phrase_pairs_->bitext.target.tokens.data;
    const auto length = uint32_t(source.size);
    std::vector<Position> starts;
    for (const Occurrence& occurrence : occurrences_) starts.push_back(occurrence.start);
    phrase_pairs_->for_each_fetched(slice_of(starts), length, [&](Position start) {
      phrase_pairs_->for_each_target({start, start + length}, [&](Span target) {
        targets.hashes.push_back(std::accumulate(words + target.begin, words + target.end, uint64_t{0}, RuleFinder::extend));
      });
    });
  } else {
    const Edges edges{source[0] < 0, source[source.size - 1] < 0};
    for (const auto& found : finder_.find(slice_of(occurrences_), edges)) {
      targets.hashes.push_back(found.hash);
    }
  }
  std::sort(targets.hashes.begin(), targets.hashes.end());
  return targets;
}

double PairCounts::count(Pattern source, Pattern target) {
  size_t nonterminals = 0;
  for (size_t at = 0; at < source.size; ++at) {  // extraction makes at most two nonterminals, and never side by side
    if (source[at] >= 0) continue;
    const bool follows_nonterminal = at && source[at - 1] < 0;
    if (++nonterminals > 2 || follows_nonterminal) return 0;
  }
  if (known_targets_ > kMaxKnownTargets) {
    known_.clear();
    known_targets_ = 0;
  }
  const auto [entry, is_new] = known_.try_emplace(hash_pattern(source));
  if (is_new) {
    entry->second = extract(source);
    known_targets_ += entry->second.hashes.size() + kEntryOverhead;
  }
  uint64_t hash = 0;
  for (int32_t symbol : target) {
    if (symbol < -2 || (symbol >= 0 && Word(symbol) < kFirstWord)) return 0;
    hash = RuleFinder::extend(hash, symbol < 0 ? -1 - symbol : symbol);
  }
  const Targets& targets = entry->second;
  const auto [begin, end] = std::equal_range(targets.hashes.begin(), targets.hashes.end(), hash);
  return (end - begin) * targets.scale;
}

}  // namespace corpus
