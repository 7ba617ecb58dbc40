// Interpolated modified Kneser-Ney (Chen and Goodman 1998), from the counts of one bin at a time.
#pragma once

#include "model_writer.h"

namespace mtfeat {

using Discounts = std::array<double, 3>;  // for counts of 1, 2, and 3 or more

class Estimator {
 public:
  // Estimates the 1-grams. `discounts` has those of each order.
  Estimator(Counts& counts, std::vector<Discounts> discounts, ModelWriter& model);

  // Estimates a bin's n-grams, and the back-off weights of their contexts. Several threads may call it at once.
  void estimate(size_t bin);

 private:
  struct Entry {
    CountedNgram ngram;
    uint32_t context;   // a number that it shares with the others that have its context
    float probability;  // at first, that of the n-gram's suffix
  };
  using Entries = std::vector<Entry>;

  Entries estimate_order(const CountedRows& rows, size_t order, const Entries& suffixes, BinWriter& writer) const;
  void estimate_context(Entries& entries, Slice<uint64_t> members, size_t order, BinWriter& writer) const;
  double discounted(uint32_t count, size_t order) const;

  Counts& counts_;
  const std::vector<Discounts> discounts_;
  ModelWriter& model_;
  std::vector<float> word_probabilities_;
};

}  // namespace mtfeat
