// Gradient steps for the convolutional network of network.py, which predicts labels at each token of a text.
//
// Threads share the stages of one batch, and each number is computed in the same order whichever thread does it. A batch
// is small and the output layers learn token by token, so more than kUsefulThreads would find nothing to do.
#pragma once

#include "convolution.h"
#include "sampled_softmax.h"

namespace features {

// The output layer of one task. A label competes only within its group, such as the translations of one word.
// Its vector is the sum of the embeddings of its parts, such as its words and their suffixes.
struct OutputLayer {
  LabelsWithParts labels;
  Slice<int32_t> label_groups;  // the group of each label
  Embeddings embeddings;  // of the labels' parts
};

// Consecutive batches of the shuffled text.
struct TokenBlock {
  Slice<int64_t> batch_starts;
  Slice<double> rate_factors;  // for each batch, what the learning rates are multiplied by
  // These have an entry for each token.
  Slice<int64_t> positions;  // in the text
  Indices rows;              // of its input features' embeddings
  Indices labels;            // in each task
  Slice<float> sample_offsets;  // random numbers from 0 to 1, which place the first draw of its SystematicSample
};

class NetworkTrainer {
 public:
  static constexpr size_t kUsefulThreads = 3;

  NetworkTrainer(Matrix inputs, Matrix topics, Layers layers);
  NetworkTrainer(const NetworkTrainer&) = delete;

  void add_task(const LabelsWithParts& labels, Slice<int32_t> label_groups, Matrix part_embeddings);
  void train(const TokenBlock& block, size_t threads);

 private:
  Matrix forward(const Indices& rows, Team& team);
  void learn_outputs(const TokenBlock& block, size_t batch, const Matrix& states, Team& team);
  void backward(const Indices& rows, double rate_factor, Team& team);

  void find_sentences(const int64_t* positions, size_t tokens);
  // Replaces each token's vector by its sentence's sum, divided by the square root of the sentence's length.
  void sum_pool(const Matrix& vectors) const;
  void draw(const TokenBlock& block, size_t batch, size_t task, Sample& sample) const;

  Embeddings inputs_;
  Embeddings topics_;  // of the sentence's bag of words
  Layers layers_;
  std::vector<OutputLayer> outputs_;

  // The state of the current batch
  ConvolutionPass convolution_{layers_};
  std::vector<size_t> sentence_starts_;
  std::vector<int32_t> topic_rows_;
  std::vector<Sample> samples_;  // of each task
  std::vector<Sample> next_samples_;
  Buffer input_sums_;
  Buffer topic_sums_;
  Buffer gradient_;
  Buffer topic_gradient_;
};

}  // namespace features
