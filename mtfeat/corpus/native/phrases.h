// Phrase tables and lexicalised reordering tables (Koehn et al. 2003, 2005), for the phrases of an input.
//
// Nothing is sampled, so the scores are those of a table made from the whole corpus and then filtered.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>

#include "lexicon.h"

namespace corpus {

// How many distinct pairs were seen once, twice, and so on. Good-Turing smoothing discounts the rare ones.
using CountsOfCounts = std::array<uint64_t, 10>;

// The phrase pairs of a corpus: two spans of at most `max_span` words, with an alignment point inside and none
// that leaves them. Unlike tight pairs, they may have unaligned words at their edges.
class PhrasePairs {
 public:
  enum Side { kSource, kTarget };

  PhrasePairs(const Bitext& bitext, const Concordance& concordance);

  // Calls `visit` with each span of the other side that makes a pair with `span`.
  template <class Visit>
  void partners(Side side, Span span, Visit visit) const;
  // Lists the target spans that make a pair with a source span.
  std::vector<Span> targets(Span source) const;
  bool is_aligned(Position source, Position target) const;
  // Counts only the pairs whose source phrase starts with one of these words.
  CountsOfCounts count_counts(const std::vector<Word>& words) const;
  // Calls `visit` with the hash of each target phrase of a sentence, and its number of pairs there.
  template <class Visit>
  void target_phrases(size_t sentence, Visit visit) const;
  // The sorted hashes of all target phrases, and the number of pairs that each is in.
  std::pair<std::vector<uint64_t>, std::vector<uint32_t>> target_counts() const;

  const Bitext& bitext;
  const Concordance& concordance;

 private:
  static constexpr Span kUnaligned{UINT32_MAX, 0};

  // By position: the span of the word's alignment points. A sentence pair's boundaries are aligned to each other.
  std::vector<Span> aligned_spans_[2];
};

// Call `prepare` for all `words()`, `extract` for all, `gather`, `count_targets` for all sentences of the
// corpus, and then `lines`. Calls of one stage may run at once.
class PhraseTable {
 public:
  // Pairs that hold one of the unwritable words are left out.
  PhraseTable(const PhrasePairs& pairs, Lexicon& lexicon, const std::vector<std::vector<std::string>>& sentences,
              uint32_t max_targets, const std::vector<Word>& unwritable_sources,
              const std::vector<Word>& unwritable_targets);

  // The pairs of common source phrases, for later tables with the same settings.
  class PairCache;
  void use(PairCache& cache);

  std::vector<Word> words() const;
  void prepare(const std::vector<Word>& words);
  void extract(const std::vector<Word>& first_words);
  // Sorts the source phrases as their lines sort, and returns the number of pairs of each.
  std::vector<uint32_t> gather();
  void count_targets(size_t first_sentence, size_t last_sentence);
  // Replaces `count_targets`, given all `target_counts()`. Returns false if they are not this corpus's.
  bool look_up_targets(const uint64_t* hashes, const uint32_t* counts, size_t size);
  // The lines of a range of source phrases, in the phrase table and in the reordering table.
  std::pair<std::string, std::string> lines(size_t begin, size_t end,
                                            const std::optional<CountsOfCounts>& smoothing) const;

 private:
  struct Occurrence {
    uint64_t hash;  // of the target phrase
    Position source;
    Span target;
  };
  struct Pair {
    Occurrence example;  // with the commonest alignment
    double source_weight, target_weight;  // lexical weights: of the source given the target, and the reverse
    uint32_t count;
    uint32_t orientations[2][3];  // towards the previous and the next phrase: monotone, swap, discontinuous
  };
  struct Source {
    std::string text;
    uint32_t length;
    uint64_t count;
    std::vector<Pair> pairs;
  };
  // For each word of one side, the words of the other that it is aligned to, as bits.
  using AlignedWords = std::array<uint32_t, kMaxSpan>;

  // Adds the pairs of one source phrase to `found`, and then those of each longer input phrase that starts with it.
  void extract_with_extensions(const std::vector<Position>& in_input, const std::vector<Position>& in_corpus,
                               uint32_t length, std::vector<Source>& found) const;
  // Each returns a source phrase with its pairs, given where the phrase starts in the corpus.
  Source cached_or_collected(const std::vector<Position>& positions, uint32_t length) const;
  Source collect(const std::vector<Position>& positions, uint32_t length) const;
  Pair summarise(const Occurrence* begin, const Occurrence* end, uint32_t length) const;
  AlignedWords aligned_words(const Occurrence& occurrence, uint32_t length, PhrasePairs::Side side) const;
  const Occurrence& commonest_alignment(const Occurrence* begin, const Occurrence* end, uint32_t length,
                                        PhrasePairs::Side side) const;
  double lexical_weight(const Occurrence& occurrence, uint32_t length, PhrasePairs::Side side) const;
  size_t slot(uint64_t hash) const;

  const PhrasePairs& pairs_;
  const Bitext& bitext_;
  Lexicon& lexicon_;
  PairCache* cache_ = nullptr;
  const uint32_t max_targets_;
  std::vector<bool> unwritable_targets_;
  std::vector<Word> input_;                    // in the corpus's numbers; kNoWord ends a phrase
  std::vector<std::vector<Position>> input_positions_;  // in the input, by word
  std::vector<std::vector<Source>> by_first_word_;
  std::vector<Source> sources_;
  // A hash table of the kept target phrases, with the number of pairs that each is in.
  std::vector<uint64_t> target_hashes_;
  std::unique_ptr<std::atomic<uint32_t>[]> target_counts_;
};

class PhraseTable::PairCache {
  friend class PhraseTable;
  std::vector<std::map<std::string, Source>> by_first_word_;  // only one thread works on a word at a time
};

}  // namespace corpus
