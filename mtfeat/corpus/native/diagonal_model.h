// Word alignment by IBM Model 2 with a prior that favours the diagonal (Dyer, Chahuneau and Smith 2013).
#pragma once

#include "bitext.h"

namespace corpus {

// Turns one direction's choices into alignment points. At each generated position, `partners` has a given position from 1,
// or 0 for none. The points are (given, generated) positions, or if `swapped` the other way round.
Alignment alignment_of(const Text& generated, const std::vector<uint16_t>& partners, bool swapped);

// One direction: each word of `generated` comes from one word of its pair's `given` side, or from none.
//
// The expectation step goes word type by word type, not sentence by sentence. A type's probabilities then fit
// the processor's cache, no hash table is needed, and threads share no count, so any number give one result.
class DiagonalModel {
 public:
  DiagonalModel(const Text& given, const Text& generated);

  // Ranges of word types that hold about equal work. They do not depend on the number of threads.
  std::vector<std::pair<Word, Word>> parts() const;
  // Collects the expected counts of these types, and aligns their tokens. Separate parts may run at once.
  void expect(Word begin, Word end);
  // Updates the model, after all the parts.
  void maximise();
  Alignment alignment(bool swapped) const { return alignment_of(generated_, best_given_, swapped); }

  const Text& given() const { return given_; }
  const Text& generated() const { return generated_; }
  const std::vector<uint16_t>& partners() const { return best_given_; }

 private:
  struct Count {
    Word given;
    float value;
  };
  // One generated word's expected counts with each given word.
  struct Row {
    std::vector<Count> counts;
    // How far the prior's mean distance from the diagonal exceeds the alignment's, and its variance.
    double excess = 0;
    double variance = 0;
  };
  // One given word's values with the generated word at hand.
  struct Cell {
    float probability = 0;  // 0 until the given word is met
    double count = 0;
  };

  void tabulate_prior();
  void prefetch_after(size_t occurrence) const;
  void expect_token(Position at, std::vector<Cell>& cells, Row& row);
  void add_cooccurring(Word word, std::vector<Cell>& cells);

  const Text& given_;
  const Text& generated_;
  const Concordance concordance_;
  std::vector<uint32_t> sentence_of_;  // by generated position
  std::vector<uint16_t> best_given_;   // likewise: the given position from 1, or 0
  std::vector<Row> rows_;              // by generated word
  std::vector<float> scales_;          // by given word: what makes probabilities of its counts
  double tension_ = 4;                 // how strongly the prior favours the diagonal; it starts at fast_align's value
  // exp(tension × position / length) and its inverse, at length × (length - 1) / 2 + position - 1.
  std::vector<float> rising_;
  std::vector<float> falling_;
};

}  // namespace corpus
