// Phrase tables and lexicalised reordering tables (Koehn et al. 2003, 2005), for the phrases of an input.
//
// Nothing is sampled, so the scores are those of a table made from the whole corpus and then filtered.
#pragma once

#include <map>
#include <mutex>

#include "source_phrase.h"
#include "target_counts.h"

namespace corpus {

// The pairs of common source phrases, for later tables from the same index.
class PairCache {
 public:
  std::shared_ptr<const SourcePhrase> get(const PhraseTableIndex& index, Slice<Position> positions, uint32_t length);

 private:
  std::mutex mutex_;
  // By the phrase's place in the suffix array, and its length.
  std::map<std::pair<const Position*, uint32_t>, std::shared_ptr<const SourcePhrase>> phrases_;
};

// Call `extract` for all of `input.words`, then `gather`, and then fill `target_counts`.
class PhraseTable {
 public:
  struct Entry {
    std::shared_ptr<const SourcePhrase> source;
    std::vector<uint32_t> sentences;  // those of the input that have the phrase
  };

  // `cache` may be null.
  PhraseTable(const PhraseTableIndex& index, const Sentences& sentences, PairCache* cache);

  // Extracts the phrases that start with one of these words. Calls for separate words may run at once.
  void extract(const std::vector<Word>& first_words);
  // Sorts the source phrases as their lines sort, and returns the number of pairs of each.
  std::vector<uint32_t> gather();

  const PhraseTableIndex& index;
  const InputText input;
  std::vector<Entry> entries;
  TargetCounts target_counts{0};

 private:
  void extract_with_extensions(const std::vector<Position>& in_input, Slice<Position> in_corpus, uint32_t length);

  PairCache* const cache_;
  std::mutex entries_mutex_;
};

}  // namespace corpus
