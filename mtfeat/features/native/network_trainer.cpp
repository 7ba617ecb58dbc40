// Trains the convolutional network of network.py, with a forward and a backward pass for each batch.
#include "network_trainer.h"

namespace features {
namespace {

constexpr int kDraws = 12;  // labels that the sampled softmax draws for each token
constexpr size_t kHandOverTokens = 16;  // the first task's thread passes on so many at a time; see `learn_outputs`

// The learning rates. "Topics" are the embeddings of the sentence's bag of words.
constexpr double kInputRate = 0.15;
constexpr double kTopicRate = 0.05;
constexpr double kLayerRate = 0.002;
constexpr double kOutputRate = 0.04;

// AdaGrad's accumulators start from these.
constexpr float kInputAccumulator = 1e-4;
constexpr float kTopicAccumulator = 1e-3;
constexpr float kOutputAccumulator = 0.1;

}  // namespace

NetworkTrainer::NetworkTrainer(Matrix inputs, Matrix topics, Layers layers)
    : inputs_(inputs, kInputAccumulator), topics_(topics, kTopicAccumulator), layers_(std::move(layers)) {}

void NetworkTrainer::add_task(const LabelsWithParts& labels, Slice<int32_t> label_groups, Matrix part_embeddings) {
  outputs_.push_back({labels, label_groups, Embeddings(part_embeddings, kOutputAccumulator)});
  samples_.emplace_back();
  next_samples_.emplace_back();
}

void NetworkTrainer::train(const TokenBlock& block, size_t threads) {
  Team team(std::min(threads, kUsefulThreads));
  for (size_t task = 0; task < outputs_.size(); ++task) draw(block, 0, task, samples_[task]);
  for (size_t batch = 0; batch < block.rate_factors.size; ++batch) {
    const size_t begin = block.batch_starts[batch];
    const Indices rows = block.rows.slice(begin, block.batch_starts[batch + 1]);
    find_sentences(&block.positions[begin], rows.rows);
    const Matrix states = forward(rows, team);
    learn_outputs(block, batch, states, team);
    backward(rows, block.rate_factors[batch], team);
  }
}

Matrix NetworkTrainer::forward(const Indices& rows, Team& team) {
  const size_t tokens = rows.rows;
  const size_t width = inputs_.vectors.columns;
  input_sums_.resize(tokens, width);
  topic_sums_.resize(tokens, width);
  gradient_.resize(tokens, width);
  topic_rows_.resize(tokens);
  for (size_t token = 0; token < tokens; ++token) topic_rows_[token] = rows[token][0];

  team.run(2, [&](size_t job) {
    if (job == 0) return inputs_.sum(rows, input_sums_);
    topics_.sum({topic_rows_.data(), tokens, 1}, topic_sums_);
    sum_pool(topic_sums_);
  });
  const Matrix states = convolution_.forward(input_sums_, team);
  for_each_half(team, tokens, [&](size_t begin, size_t end) {
    add(states[begin], 1, topic_sums_[begin], (end - begin) * width);
    std::fill(gradient_[begin], gradient_[end], 0.0f);
  });
  return states;
}

// The tasks add to a token's gradient in their order. So one thread takes the first task, and another follows it with
// the rest. Time that is left goes to drawing the next batch's samples.
void NetworkTrainer::learn_outputs(const TokenBlock& block, size_t batch, const Matrix& states, Team& team) {
  const size_t tasks = outputs_.size();
  if (tasks == 0) return;
  const float rate = kOutputRate * block.rate_factors[batch];
  const auto learn = [&](size_t task, size_t begin) {
    const size_t end = std::min(begin + kHandOverTokens, states.rows);
    learn_softmax(samples_[task], begin, end, states, outputs_[task].embeddings, rate, gradient_);
  };
  const auto draw_next = [&](size_t task) {
    if (batch + 1 < block.rate_factors.size) draw(block, batch + 1, task, next_samples_[task]);
  };

  std::atomic<size_t> handed_over = 0;
  const auto lead = [&] {
    for (size_t begin = 0; begin < states.rows; begin += kHandOverTokens) {
      learn(0, begin);
      handed_over = begin + kHandOverTokens;
    }
  };
  const auto follow = [&] {
    draw_next(0);  // meanwhile the first task gets ahead
    for (size_t begin = 0; begin < states.rows; begin += kHandOverTokens) {
      team.wait_until([&] { return handed_over > begin; });
      for (size_t task = 1; task < tasks; ++task) learn(task, begin);
    }
  };
  team.run(tasks + 1, [&](size_t job) {
    if (job == 0) return lead();
    if (job == 1) return follow();
    draw_next(job - 1);
  });
  samples_.swap(next_samples_);
}

void NetworkTrainer::backward(const Indices& rows, double rate_factor, Team& team) {
  topic_gradient_.resize(gradient_.rows, gradient_.columns);
  for_each_half(team, rows.rows, [&](size_t begin, size_t end) { std::copy(gradient_[begin], gradient_[end], topic_gradient_[begin]); });
  convolution_.backward(gradient_, team);
  // The jobs take steps on the input embeddings, on the topics, and on each layer.
  team.run(2 + layers_.size(), [&](size_t job) {
    if (job == 0) return inputs_.descend(rows, gradient_, kInputRate * rate_factor);
    if (job >= 2) return layers_[job - 2].dense.descend(convolution_.weight_gradient(job - 2), kLayerRate * rate_factor);
    sum_pool(topic_gradient_);
    topics_.descend({topic_rows_.data(), rows.rows, 1}, topic_gradient_, kTopicRate * rate_factor);
  });
}

// In a shuffled batch, the sentences are the runs of consecutive positions.
void NetworkTrainer::find_sentences(const int64_t* positions, size_t tokens) {
  sentence_starts_.assign(1, 0);
  for (size_t token = 1; token < tokens; ++token) {
    if (positions[token] != positions[token - 1] + 1) sentence_starts_.push_back(token);
  }
  sentence_starts_.push_back(tokens);
}

// Replaces each token's vector as `sum_pool` in network.py does. The map is symmetric, so it is its own backward pass.
void NetworkTrainer::sum_pool(const Matrix& vectors) const {
  std::vector<float> sum(vectors.columns);
  for (size_t sentence = 0; sentence + 1 < sentence_starts_.size(); ++sentence) {
    const Matrix own = vectors.slice(sentence_starts_[sentence], sentence_starts_[sentence + 1]);
    sum_rows(own, sum.data());
    const float divisor = std::sqrt(float(own.rows));
    for (float& number : sum) number /= divisor;
    for (size_t token = 0; token < own.rows; ++token) std::copy(sum.begin(), sum.end(), own[token]);
  }
}

void NetworkTrainer::draw(const TokenBlock& block, size_t batch, size_t task, Sample& sample) const {
  const OutputLayer& output = outputs_[task];
  const size_t begin = block.batch_starts[batch];
  const size_t tokens = block.batch_starts[batch + 1] - begin;
  const auto truth = [&](size_t token) { return block.labels[begin + token][task]; };
  for (size_t token = 0; token < tokens; ++token) output.labels.prefetch(output.label_groups[truth(token)]);
  const auto start = [&](size_t token) {
    return SystematicSample<kDraws>(output.labels, output.label_groups[truth(token)], block.sample_offsets[begin + token]);
  };
  sample.clear();
  for_each_sample(tokens, start, [&](size_t token, const auto& drawn) { sample.add_token(drawn, truth(token)); });
  sample.list_parts(output.labels);
}

}  // namespace features
