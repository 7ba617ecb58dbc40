// Per-sentence grammars, in the manner of Lopez (2007), for many sentences at once.
//
// Source sides are grown word by word from their first word, in the corpus and in the input together.
// One scan of a side's occurrences finds those of all its extensions, and a side that several sentences
// share is extracted once.
#pragma once

#include <mutex>

#include "input_text.h"
#include "scanner.h"

namespace corpus {

struct Limits {
  uint32_t samples;  // occurrences of a source side
  uint32_t symbols;  // in a source side
  uint32_t nonterminals;
};

// All that extraction reads of the corpus.
struct RuleIndex {
  // Rules that hold one of the unwritable words, which a decoder would take for syntax, are left out.
  RuleIndex(const Bitext& bitext, const SuffixArray& suffixes, const WordCodes& codes, const Lexicon& lexicon,
            Limits limits, const std::vector<Word>& unwritable_sources, const std::vector<Word>& unwritable_targets);

  const Bitext& bitext;
  const SuffixArray& suffixes;
  const WordCodes& codes;  // the source text in two bytes a word, which is quicker to scan
  const Lexicon& lexicon;
  const Limits limits;
  const std::vector<bool> unwritable_sources;
  const std::vector<bool> unwritable_targets;
};

// The sentences whose grammars are extracted together, and the rules that have been found for them.
class InputBatch {
 public:
  InputBatch(const RuleIndex& index, const Sentences& sentences);

  // Extracts the source sides that have one of these as their first word. Call it for all of `input.words`.
  // Calls for separate words may run at once.
  void extract(const std::vector<Word>& words);
  // Lists a sentence's rules by source side. They depend on no other sentence, and nor does their order.
  std::vector<const SideRules*> grammar(size_t sentence) const;
  size_t count_rules() const;  // in all the sentences' grammars together

  const RuleIndex& index;
  const InputText input;

 private:
  friend class Search;

  std::unique_ptr<Scanner> borrow_scanner();
  void finish_words(size_t count, Arena arena, std::unique_ptr<Scanner> scanner);

  std::vector<Arena> arenas_;  // which hold the rules
  std::vector<std::vector<const SideRules*>> sides_at_;  // by input position, those whose first match in the sentence is there
  // A scanner's memory is slow to get from the system, so it is used again until all words are done.
  std::vector<std::unique_ptr<Scanner>> idle_scanners_;
  size_t words_done_ = 0;
  std::mutex mutex_;
};

}  // namespace corpus
