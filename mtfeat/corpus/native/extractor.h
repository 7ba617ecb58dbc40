// Per-sentence grammars, in the manner of Lopez (2007), for many sentences at once.
//
// Source sides are grown word by word from their first word, in the corpus and in the input together.
// One scan of a side's occurrences finds those of all its extensions, and a side that several sentences
// share is extracted once.
#pragma once

#include <deque>

#include "input_text.h"
#include "rules.h"
#include "word_codes.h"

namespace corpus {

struct Limits {
  uint32_t samples, symbols, nonterminals;
};

// All that extraction reads of the corpus.
struct RuleIndex {
  // Rules that hold one of the unwritable words are left out.
  RuleIndex(const Bitext& bitext, const SuffixArray& suffixes, const WordCodes& codes, const Lexicon& lexicon,
            Limits limits, const std::vector<Word>& unwritable_sources, const std::vector<Word>& unwritable_targets);

  const Bitext& bitext;
  const SuffixArray& suffixes;
  const WordCodes& codes;
  const Lexicon& lexicon;
  const Limits limits;
  const std::vector<bool> unwritable_sources;
  const std::vector<bool> unwritable_targets;
};

class InputBatch {
 public:
  InputBatch(const RuleIndex& index, const Sentences& sentences);

  // Extracts the source sides that have one of these as their first word. Call it for all of `input.words`.
  // Calls for separate words may run at once.
  void extract(const std::vector<Word>& words);
  // Lists a sentence's rules by source side. They depend on no other sentence, and nor does their order.
  std::vector<const SideRules*> grammar(size_t sentence) const;
  template <class Visit>
  void for_each_side(Visit visit) const {
    for (const auto& sides : owned_) {
      if (sides) std::for_each(sides->begin(), sides->end(), visit);
    }
  }

  const RuleIndex& index;
  const InputText input;

 private:
  friend class Search;

  // By input position: the sides that start with the word that first occurs there, and those that first apply there.
  std::vector<std::optional<std::deque<SideRules>>> owned_;
  std::vector<std::vector<const SideRules*>> sides_at_;
};

}  // namespace corpus
