// Per-sentence grammars, in the manner of Lopez (2007), for many sentences at once.
//
// Source sides are grown word by word from their first word, in the corpus and in the input together.
// One scan of a side's occurrences finds those of all its extensions, and a side that several sentences
// share is extracted once.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>

#include "rules.h"

namespace corpus {

struct Limits {
  uint32_t samples, symbols, nonterminals;
};

// Where a core (see rules.h) occurs in the corpus.
struct Matches {
  std::vector<Occurrence> occurrences;
  bool is_kept = false;  // for later batches
  std::map<std::pair<bool, Word>, std::shared_ptr<Matches>> longer;  // kept extensions, by nonterminal and word
};

class RuleIndex {
 public:
  // Rules that hold one of the unwritable words are left out.
  RuleIndex(const Bitext& bitext, Concordance& concordance, Lexicon& lexicon, Limits limits,
            const std::vector<Word>& unwritable_sources, const std::vector<Word>& unwritable_targets);
  // Indexes a word on its first use. Separate words may run at once.
  void prepare(Word word);
  // For many small batches: keeps about so many occurrences of the cores that are made of common words.
  void remember(int64_t occurrences) { room_ = occurrences; }

 private:
  friend class InputBatch;
  friend class Search;

  uint32_t count(Word word) const { return concordance_.first[word + 1] - concordance_.first[word]; }
  bool keep(Matches& matches, Word last) const;
  std::shared_ptr<Matches> matches(Word word) const;

  const Bitext& bitext_;
  Concordance& concordance_;  // a prepared word's positions are in suffix order
  const Limits limits_;
  Lexicon& lexicon_;
  std::vector<bool> unwritable_sources_, unwritable_targets_;
  mutable std::vector<std::shared_ptr<Matches>> kept_;  // by first word, which one thread has at a time
  mutable std::atomic<int64_t> room_{0};
};

class InputBatch {
 public:
  InputBatch(const RuleIndex& extractor, const std::vector<std::vector<std::string>>& sentences);

  // The known words of the input, commonest first. Prepare them all, then extract them all.
  std::vector<Word> words() const;
  // Extracts the source sides that have one of these as their first word. Calls may run at once.
  void extract(const std::vector<Word>& words);
  // Replaces `out` by a sentence's rules, grouped by source side, and returns their number.
  size_t write_grammar(size_t sentence, std::string& out) const;

 private:
  friend class Search;

  const RuleIndex& extractor_;
  std::vector<Word> tokens_{kBoundary};
  std::vector<Position> starts_{1};
  std::vector<uint32_t> sentence_at_{0};
  std::vector<std::pair<Word, Position>> word_positions_;  // sorted
  // By input position: the groups owned by a word's first occurrence, and those that first apply at a position.
  std::vector<std::list<SideRules>> owned_;
  std::vector<std::vector<const SideRules*>> groups_at_;
};

}  // namespace corpus
