// How often phrases, with or without nonterminals, and pairs of them occur in the corpus.
#pragma once

#include <unordered_map>

#include "phrase_pairs.h"
#include "rules.h"
#include "suffix_array.h"

namespace corpus {

// A phrase's words and nonterminals, which are below 0. On the target side, -1 - n stands for the source side's nonterminal n.
using Pattern = mtfeat::Slice<int32_t>;

// Remembers values by a 64-bit hash of their key. A new one takes the slot of an old one.
template <class Value>
class Memo {
 public:
  template <class Make>
  Value get(uint64_t hash, Make make) {
    if (slots_.empty()) slots_.resize(kSlots);
    auto& slot = slots_[hash % kSlots];
    if (slot.first != (hash | 1)) slot = {hash | 1, make()};  // 0 marks an empty slot
    return slot.second;
  }

 private:
  static constexpr size_t kSlots = 1 << 21;
  std::vector<std::pair<uint64_t, Value>> slots_;
};

// Counts the phrases of one side in its suffix array.
class PhraseIndex {
 public:
  // The count of a discontiguous phrase is estimated from `samples` occurrences, or more if few match.
  PhraseIndex(const SuffixArray& suffixes, uint32_t max_span, uint32_t samples)
      : suffixes_(suffixes), text_(suffixes.text), max_span_(max_span), samples_(samples) {}

  // Nonterminals at the edges are ignored.
  double count(Pattern pattern);
  // Finds all the pattern's occurrences, or at least `samples` from all over the corpus. Returns how many there are.
  double find(Pattern pattern, std::vector<Occurrence>& found);

 private:
  // A run of consecutive words in a pattern, with the suffixes that start with them.
  struct Run {
    const int32_t* words;
    uint32_t size;
    uint32_t nonterminals_before;
    Slice<Position> suffixes;
  };

  bool split(Pattern pattern);
  double search(size_t enough, std::vector<Occurrence>& found) const;
  bool stands_at(const Run& run, Position at) const;
  void grow_left(size_t run, size_t anchor, Occurrence partial, std::vector<Occurrence>& found) const;
  void grow_right(size_t run, Occurrence partial, std::vector<Occurrence>& found) const;

  const SuffixArray& suffixes_;
  const FinishedText& text_;
  const uint32_t max_span_;
  const uint32_t samples_;
  Memo<Slice<Position>> ranges_;
  Memo<double> counts_;
  std::vector<Run> runs_;
  std::vector<Occurrence> scratch_;
};

// How often extraction finds a rule, scaled up from a sample of its source side's occurrences.
class PairCounts {
 public:
  // With `unaligned_edges`, contiguous phrases may have unaligned words at their edges, as in a phrase table.
  PairCounts(const Bitext& bitext, PhraseIndex& sources, bool unaligned_edges) : sources_(sources), finder_(bitext) {
    if (unaligned_edges) phrase_pairs_.emplace(bitext, bitext.max_span());
  }

  double count(Pattern source, Pattern target);

 private:
  struct Targets {
    std::vector<uint64_t> hashes;  // sorted, one for each time that a target side was found
    double scale = 0;              // the occurrences of the source side that each sample stands for
  };

  Targets extract(Pattern source);

  PhraseIndex& sources_;
  RuleFinder finder_;
  std::optional<PhrasePairs> phrase_pairs_;
  std::vector<Occurrence> occurrences_;
  std::unordered_map<uint64_t, Targets> known_;
  size_t known_targets_ = 0;  // the size of `known_`, in target sides
};

}  // namespace corpus
