// Gradient steps for the convolutional network of network.py, which predicts labels at each token of a text.
//
// Threads share the stages of one batch, and each number is computed in the same order whichever thread does it. A batch
// is small and the output layers learn token by token, so more than kUsefulThreads would find nothing to do.
//
// Moving a batch's matrix to another core costs about a fifth as much as multiplying it. So the threads divide the work
// by its kind, and not by tokens: the first takes a batch through the layers and back, and the others do the rest.
#pragma once

#include "common/team.h"
#include "convolution.h"
#include "mailbox.h"
#include "sampled_softmax.h"

namespace features {

using mtfeat::Team;

// The output layer of one task. A label competes only within its group, such as the translations of one word.
// Its vector is the sum of the embeddings of its parts, such as its words and their suffixes.
struct OutputLayer {
  LabelsWithParts labels;
  Slice<int32_t> new_numbers;   // the label that each number in the text stands for
  Slice<int32_t> label_groups;  // the group of each label
  Embeddings embeddings;        // of the labels' parts
};

// Consecutive batches of the shuffled text.
struct TokenBlock {
  Slice<int64_t> batch_starts;
  Slice<double> rate_factors;  // for each batch, what the learning rates are multiplied by
  // These have an entry for each token.
  Slice<int64_t> positions;     // in the text
  Slice<float> sample_offsets;  // random numbers from 0 to 1, which place the first draw of its SystematicSample
  // The descriptor of a file with a row for each position: the numbers of its input features, and then of its labels.
  int text_file;

  bool has(size_t batch) const { return batch < rate_factors.size; }
};

class NetworkTrainer {
 public:
  static constexpr size_t kUsefulThreads = 3;

  // For each kind of input feature, `input_rows` has the embedding that each number in the text stands for.
  NetworkTrainer(std::vector<Slice<int32_t>> input_rows, Matrix inputs, Matrix topics, Layers layers);
  NetworkTrainer(const NetworkTrainer&) = delete;

  void add_task(const LabelsWithParts& labels, Slice<int32_t> new_numbers, Slice<int32_t> label_groups, Matrix part_embeddings);
  void train(const TokenBlock& block, size_t threads);

 private:
  // What can be found for a batch in advance, since it depends on no weight.
  struct Batch {
    Indices rows() const { return {input_rows.data(), topic_rows.size(), input_rows.size() / topic_rows.size()}; }
    Indices topics() const { return {topic_rows.data(), topic_rows.size(), 1}; }

    double rate_factor = 0;
    std::vector<int32_t> input_rows;
    std::vector<int32_t> topic_rows;
    std::vector<size_t> sentence_starts;
    std::vector<Sample> samples;  // of each task
  };

  void read(const TokenBlock& block, size_t number);
  void look_up(const TokenBlock& block, size_t number, Batch& batch) const;
  void draw(const TokenBlock& block, size_t number, size_t task, Sample& sample) const;

  void sum_inputs(const Batch& batch);
  void sum_topics(const Batch& batch);
  void descend_topics(const Batch& batch);
  void forward(const TokenBlock& block, size_t number, Team& team);
  void backward(const TokenBlock& block, size_t number, Team& team);

  const std::vector<Slice<int32_t>> input_rows_;
  Embeddings inputs_;
  Embeddings topics_;  // of the sentence's bag of words
  Layers layers_;
  std::vector<OutputLayer> outputs_;

  Batch previous_;
  Batch current_;
  Batch next_;

  // The batch that was read last, and is looked up next
  std::vector<int32_t> read_numbers_;
  Indices read_rows_{};
  std::vector<size_t> read_sentence_starts_;

  // The state of the current batch
  ConvolutionPass convolution_{layers_};
  Buffer input_sums_;
  Buffer next_input_sums_;
  Buffer topic_sums_;       // a row for each token
  Buffer sentence_topics_;  // a row for each sentence
  Buffer gradient_;        // of the states: first from the first task, then from all, and at last that of the inputs
  Buffer topic_gradient_;  // of the states, from all tasks

  // What the threads pass to each other
  bool has_threads_ = false;
  Mailbox states_;
  Mailbox first_task_gradient_;
  Mailbox all_tasks_gradient_;
  std::vector<Mailbox> layer_inputs_ = std::vector<Mailbox>(layers_.size());
  std::vector<Mailbox> output_gradients_ = std::vector<Mailbox>(layers_.size());
};

}  // namespace features
