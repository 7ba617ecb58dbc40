// Word alignment by two HMMs, one for each direction, that are trained to agree (Liang, Taskar and Klein 2006).
#pragma once

#include <array>

#include "bitext.h"
#include "forward_backward.h"
#include "link_counts.h"

namespace corpus {

// The directions share one table of counts. A link adds the product of its two posteriors to it, so a word cannot
// collect the words of a sentence that nothing else explains: in the other direction it has only one partner.
//
// Each range of sentence pairs has its own expected counts. If the ranges are added in order, any number of threads
// give one result.
class AgreementModel {
 public:
  struct DirectionCounts {
    std::vector<float> unaligned;  // by generated position, from the range's first
    std::vector<float> taken;      // by jump
    std::vector<float> offered;    // by jump: how often it would be taken if its weight were 1
  };
  struct Counts {
    size_t begin;
    std::vector<LinkCount> links;
    std::array<DirectionCounts, 2> directions;
  };

  // Starts from the mean of a simpler model's counts in the two directions.
  AgreementModel(const Text& source, const Text& target, const LinkCounts& forward, const LinkCounts& reverse);

  // The expected counts of the pairs from `begin` to `end`. Separate ranges may run at once, and beside `add`.
  Counts expect(size_t begin, size_t end) const;
  void add(const Counts& counts);
  // Updates the model, after all the ranges are added.
  void maximise();
  // A partner or none for each target word, and then for each source word. Both are source-target.
  std::pair<Alignment, Alignment> align(size_t begin, size_t end) const;

 private:
  struct Direction {
    Direction(const Text& given, const Text& generated, size_t longest);

    void add(const DirectionCounts& counts, size_t begin);
    void maximise();

    const Text& given;
    const Text& generated;
    std::vector<float> scales;     // by given word: what makes probabilities of its counts
    std::vector<float> unaligned;  // by generated word: the probability that it is generated, and by no word
    std::vector<float> jumps;      // by `longest` + the distance: its weight
    std::vector<double> unaligned_counts;
    std::vector<double> jumps_taken;
    std::vector<double> jumps_offered;
  };
  using Passes = std::array<ForwardBackward, 2>;

  void set_counts(const std::vector<LinkCount>& pairs);
  void infer(size_t sentence, Passes& passes) const;
  void set_emissions(size_t sentence, Passes& passes) const;
  void set_transitions(const Direction& direction, size_t length, Matrix& transitions) const;
  void count_jumps(const Direction& direction, const ForwardBackward& pass, DirectionCounts& counts) const;
  void count_links(size_t sentence, const Passes& passes, Counts& counts) const;

  const Text& source_;
  const Text& target_;
  const size_t longest_;                 // of the jumps
  std::array<Direction, 2> directions_;  // the first generates the target
  LinkCounts counts_;
  LinkCounts next_counts_;
};

}  // namespace corpus
