// One source phrase's pairs, counted over all its occurrences as Moses's training does.
#pragma once

#include "common/table.h"
#include "input_text.h"
#include "lexicon.h"
#include "phrase_pairs.h"

namespace corpus {

// All that phrase extraction reads of the corpus.
struct PhraseTableIndex {
  // Pairs that hold one of the unwritable words are left out, and so are all but a phrase's `max_targets` commonest.
  // A word is unwritable if a table's reader would take it for syntax, as it would |||.
  PhraseTableIndex(const PhrasePairs& pairs, const SuffixArray& suffixes, const Lexicon& lexicon, uint32_t max_targets,
                   const std::vector<Word>& unwritable_sources, const std::vector<Word>& unwritable_targets)
      : pairs(pairs), bitext(pairs.bitext), suffixes(suffixes), lexicon(lexicon), max_targets(max_targets),
        unwritable_sources(mark_words(bitext.source, unwritable_sources)),
        unwritable_targets(mark_words(bitext.target, unwritable_targets)) {}

  const PhrasePairs& pairs;
  const Bitext& bitext;
  const SuffixArray& suffixes;
  const Lexicon& lexicon;
  const uint32_t max_targets;
  const std::vector<bool> unwritable_sources;
  const std::vector<bool> unwritable_targets;
};

// Spells a phrase with the separator that follows it, so that phrases sort as their lines do.
std::string phrase_field(const FinishedText& text, Slice<Word> words);

struct SourcePhrase {
  struct Pair {
    uint64_t hash;  // of the target phrase
    Span target;    // one of its occurrences
    Span points;    // the commonest alignment, in `SourcePhrase::points`
    double source_weight;  // the lexical weight of the source given the target
    double target_weight;  // and the reverse
    uint32_t count;
    uint32_t orientations[2][3];  // towards the previous and the next phrase: monotone, swap, discontinuous
  };

  // `positions` are all those where the phrase of `length` words starts.
  SourcePhrase(const PhraseTableIndex& index, Slice<Position> positions, uint32_t length);

  Slice<mtfeat::AlignmentPoint> alignment(const Pair& pair) const { return {&points[pair.points.begin], pair.points.size()}; }

  Slice<Word> words;
  std::string field;        // its `phrase_field`
  uint64_t count = 0;       // of all its pairs' occurrences, with those that are left out
  std::vector<Pair> pairs;  // in the order of their lines
  std::vector<mtfeat::AlignmentPoint> points;
};

}  // namespace corpus
