// An output layer that is trained by sampled softmax (Jean et al. 2015).
#pragma once

#include "labels.h"
#include "optimisers.h"

namespace features {

// A label's vector is the sum of its parts' embeddings. The parts of the label "el banco" are its words and their suffixes.
struct LabelsWithParts : Labels {
  Slice<int32_t> part_starts;
  Slice<int32_t> parts;
};

// The labels that were drawn for some tokens. They depend on no weight, so they can be drawn in advance.
// Two threads may work on neighbouring samples, which therefore share no cache line.
struct alignas(64) Sample {
  void clear();

  template <int Draws>
  void add_token(const LabelsWithParts& labels, SystematicSample<Draws> drawn, int32_t truth) {
    drawn.list(truth, candidates);
    for (size_t each = candidate_starts.back(); each < candidates.size(); ++each) {
      __builtin_prefetch(&labels.part_starts[candidates[each].label]);
    }
    truths.push_back(truth);
    candidate_starts.push_back(candidates.size());
  }

  // Call this after the last `add_token`.
  void list_parts(const LabelsWithParts& labels);

  std::vector<int32_t> truths;                // the true label of each token
  std::vector<uint32_t> candidate_starts{0};  // of each token, in `candidates`
  std::vector<Candidate> candidates;
  std::vector<uint32_t> part_starts;  // of each candidate, in `parts`
  std::vector<int32_t> parts;
};

// Takes a step for each token from `begin` to `end` in turn, and adds the gradient of its state to `gradient`.
void learn_softmax(Sample& sample, size_t begin, size_t end, const Matrix& states, Embeddings& table, float rate,
                   const Matrix& gradient);

// Estimates each token's log partition function: the log of the mean of exp(score) over its group's labels.
std::vector<float> log_partitions(const LabelsWithParts& labels, Rows<const float> vectors, Slice<int32_t> groups,
                                  Rows<const float> states);

}  // namespace features
