// The neural joint model of JointLM. mtfeat/features/joint_lm_training.py describes its network, and trains it.
//
// A word has four values, in log10: the network's ratio for the word, the relative frequency that it is a ratio to, and
// the same two for the jump to the word's affiliation.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "builtin/history/model.h"

namespace mtfeat {

// A view of a matrix that is stored row by row.
template <class Number>
struct Matrix {
  const Number* data;
  size_t rows, columns;

  const Number* operator[](size_t row) const { return data + row * columns; }
};

// The words of one language. A word's embedding is a sum over its *parts*, such as the word itself and its suffixes.
struct JointLexicon {
  std::function<Word(View)> number;
  Matrix<int32_t> parts;  // for each word, the rows that its embedding sums
  Matrix<float> embeddings;
};

struct JointWeights {
  JointLexicon source, target;
  std::vector<std::vector<int>> kernels;  // the offsets that each convolution layer reads
  std::vector<Matrix<float>> layers;
  Matrix<float> source_map, history_map, distances;
  Matrix<float> word_outputs;  // for a target word's first parts
  const float* position_output;

  // Each source word's translations, in rising order, with their log10 relative frequencies.
  const int32_t* translation_starts;
  const int32_t* translations;
  const float* translation_priors;
  const float* unseen_priors;  // for each source word, that of any other translation
  Slice<float> jump_priors;    // the middle one is for staying in place
};

class JointModel : public HistoryModel {
 public:
  // The arrays outlive the model.
  explicit JointModel(JointWeights weights);
  JointModel(const JointModel&) = delete;

  Word word(View text) const override { return weights.target.number(text); }
  bool is_span_specific() const override { return true; }
  std::unique_ptr<Scorer> scorer(const std::vector<std::string>& source, size_t index) const override;

  // Returns a target word's term for each place in the history, and then its output vector.
  const float* target_vectors(Word word) const {
    const float* const made = target_vectors_[word].made.load(std::memory_order_acquire);
    return made ? made : make_target_vectors(word);
  }

  const JointWeights weights;
  const size_t hidden;  // the width of the hidden layer

 private:
  // A text needs only a small part of the vocabulary, so a word's vectors are made when they are first asked for.
  struct TargetVectors {
    std::atomic<const float*> made{nullptr};
    std::vector<float> values;
  };

  const float* make_target_vectors(Word word) const;

  mutable std::vector<TargetVectors> target_vectors_;
  mutable std::mutex making_;
};

}  // namespace mtfeat
