// Trains the convolutional network of network.py, with a forward and a backward pass for each batch.
#include "network_trainer.h"

#include "row_file.h"

namespace features {
namespace {

constexpr int kDraws = 12;  // labels that the sampled softmax draws for each token
constexpr size_t kHandOverTokens = 16;  // the first task's thread passes on so many at a time; see `forward`

// The learning rates. "Topics" are the embeddings of the sentence's bag of words.
constexpr double kInputRate = 0.15;
constexpr double kTopicRate = 0.05;
constexpr double kLayerRate = 0.002;
constexpr double kOutputRate = 0.04;

// AdaGrad's accumulators start from these.
constexpr float kInputAccumulator = 1e-4;
constexpr float kTopicAccumulator = 1e-3;
constexpr float kOutputAccumulator = 0.1;

// Pools a sentence's vectors as `_sum_pool` in network.py does.
void sum_pool(const Matrix& vectors, float* pooled) {
  sum_rows(vectors, pooled);
  const float divisor = std::sqrt(float(vectors.rows));
  for (size_t at = 0; at < vectors.columns; ++at) pooled[at] /= divisor;
}

}  // namespace

NetworkTrainer::NetworkTrainer(std::vector<Slice<int32_t>> input_rows, Matrix inputs, Matrix topics, Layers layers)
    : input_rows_(std::move(input_rows)), inputs_(inputs, kInputAccumulator), topics_(topics, kTopicAccumulator),
      layers_(std::move(layers)) {}

void NetworkTrainer::add_task(const LabelsWithParts& labels, Slice<int32_t> new_numbers, Slice<int32_t> label_groups,
                              Matrix part_embeddings) {
  outputs_.push_back({labels, new_numbers, label_groups, Embeddings(part_embeddings, kOutputAccumulator)});
  for (Batch* batch : {&previous_, &current_, &next_}) batch->samples.emplace_back();
}

void NetworkTrainer::train(const TokenBlock& block, size_t threads) {
  Team team(std::min(threads, kUsefulThreads));
  has_threads_ = threads > 1;
  read(block, 0);
  look_up(block, 0, next_);
  for (size_t task = 0; task < outputs_.size(); ++task) draw(block, 0, task, next_.samples[task]);
  sum_inputs(next_);
  if (block.has(1)) read(block, 1);
  for (size_t number = 0; block.has(number); ++number) {
    std::swap(previous_, current_);
    std::swap(current_, next_);
    std::swap(input_sums_, next_input_sums_);
    forward(block, number, team);
    backward(block, number, team);
  }
  descend_topics(current_);
}

void NetworkTrainer::read(const TokenBlock& block, size_t number) {
  const int64_t* const positions = &block.positions[block.batch_starts[number]];
  const size_t tokens = block.batch_starts[number + 1] - block.batch_starts[number];
  const size_t width = input_rows_.size() + outputs_.size();
  const size_t row_bytes = width * sizeof(int32_t);
  read_numbers_.resize(tokens * width);
  read_rows_ = {read_numbers_.data(), tokens, width};

  // In a shuffled batch, the sentences are the runs of consecutive positions.
  read_sentence_starts_.assign(1, 0);
  for (size_t end = 1; end <= tokens; ++end) {
    if (end < tokens && positions[end] == positions[end - 1] + 1) continue;
    const size_t begin = read_sentence_starts_.back();
    read_range(block.text_file, positions[begin] * row_bytes, (end - begin) * row_bytes, &read_numbers_[begin * width]);
    read_sentence_starts_.push_back(end);
  }
}

void NetworkTrainer::look_up(const TokenBlock& block, size_t number, Batch& batch) const {
  const Indices numbers = read_rows_;
  const size_t kinds = input_rows_.size();
  batch.rate_factor = block.rate_factors[number];
  batch.input_rows.resize(numbers.rows * kinds);
  batch.topic_rows.resize(numbers.rows);
  for (size_t token = 0; token < numbers.rows; ++token) {
    for (size_t kind = 0; kind < kinds; ++kind) batch.input_rows[token * kinds + kind] = input_rows_[kind][numbers[token][kind]];
    batch.topic_rows[token] = batch.input_rows[token * kinds];
  }
  batch.sentence_starts = read_sentence_starts_;
}

// In a large corpus most reads here miss the cache. So each loop fetches, for all tokens, what a later one needs.
void NetworkTrainer::draw(const TokenBlock& block, size_t number, size_t task, Sample& sample) const {
  const OutputLayer& output = outputs_[task];
  const Indices numbers = read_rows_;
  const float* const offsets = &block.sample_offsets[block.batch_starts[number]];
  const auto truth = [&](size_t token) { return output.new_numbers[numbers[token][input_rows_.size() + task]]; };
  for (size_t token = 0; token < numbers.rows; ++token) {
    __builtin_prefetch(&output.label_groups[truth(token)]);
    __builtin_prefetch(&output.labels.cumulative_counts[truth(token)]);
  }
  for (size_t token = 0; token < numbers.rows; ++token) output.labels.prefetch(output.label_groups[truth(token)]);
  const auto start = [&](size_t token) {
    return SystematicSample<kDraws>(output.labels, output.label_groups[truth(token)], offsets[token]);
  };
  sample.clear();
  for_each_sample(numbers.rows, start, [&](size_t token, const auto& drawn) { sample.add_token(output.labels, drawn, truth(token)); });
  sample.list_parts(output.labels);
}

void NetworkTrainer::sum_inputs(const Batch& batch) {
  next_input_sums_.resize(batch.rows().rows, inputs_.vectors.columns);
  inputs_.sum(batch.rows(), next_input_sums_);
}

void NetworkTrainer::sum_topics(const Batch& batch) {
  const std::vector<size_t>& starts = batch.sentence_starts;
  topic_sums_.resize(starts.back(), topics_.vectors.columns);
  sentence_topics_.resize(starts.size() - 1, topics_.vectors.columns);
  topics_.sum(batch.topics(), topic_sums_);
  for (size_t sentence = 0; sentence + 1 < starts.size(); ++sentence) {
    sum_pool(topic_sums_.slice(starts[sentence], starts[sentence + 1]), sentence_topics_[sentence]);
  }
}

// Giving each token its sentence's pooled vector is a symmetric map, so it is its own backward pass.
void NetworkTrainer::descend_topics(const Batch& batch) {
  const std::vector<size_t>& starts = batch.sentence_starts;
  std::vector<float> pooled(topic_gradient_.columns);
  for (size_t sentence = 0; sentence + 1 < starts.size(); ++sentence) {
    const Matrix own = topic_gradient_.slice(starts[sentence], starts[sentence + 1]);
    sum_pool(own, pooled.data());
    for (size_t token = 0; token < own.rows; ++token) copy(pooled.data(), pooled.size(), own[token]);
  }
  topics_.descend(batch.topics(), topic_gradient_, kTopicRate * batch.rate_factor);
}

// Finds the states, takes the output layers' steps, and so finds the states' gradient. Meanwhile the next batch is prepared.
//
// The tasks add to a token's gradient in their order. So one thread takes the first task, and another follows it with the rest.
void NetworkTrainer::forward(const TokenBlock& block, size_t number, Team& team) {
  const size_t tasks = outputs_.size();
  const size_t tokens = input_sums_.rows;
  const size_t width = input_sums_.columns;
  const float rate = kOutputRate * current_.rate_factor;
  const auto learn = [&](size_t task, size_t begin, size_t end, const Matrix& states, const Matrix& gradient) {
    learn_softmax(current_.samples[task], begin, end, states, outputs_[task].embeddings, rate, gradient);
  };

  // The topics are needed only after the layers, so their step for the previous batch can wait until now.
  std::atomic<bool> are_topics_taken = false;
  std::atomic<bool> are_topics_done = false;
  const auto offer_topics = [&] {
    if (are_topics_taken.exchange(true)) return;
    if (number > 0) descend_topics(previous_);
    sum_topics(current_);
    are_topics_done = true;
  };

  std::atomic<size_t> handed_over = 0;
  const auto lead = [&] {
    const Matrix states = convolution_.forward(input_sums_);
    gradient_.set_zeros(tokens, width);
    offer_topics();
    team.wait_until([&] { return are_topics_done.load(); });
    size_t sentence = 0;
    for (size_t token = 0; token < tokens; ++token) {
      if (token == current_.sentence_starts[sentence + 1]) ++sentence;
      add(states[token], 1, sentence_topics_[sentence], width);
    }
    states_.send_all(states, has_threads_);
    first_task_gradient_.open(gradient_, has_threads_);
    for (size_t begin = 0; begin < tokens; begin += kHandOverTokens) {
      const size_t end = std::min(begin + kHandOverTokens, tokens);
      if (tasks > 0) learn(0, begin, end, states, gradient_);
      first_task_gradient_.send(begin, end);
      handed_over = end;
    }
    for (size_t layer = 0; layer < layers_.size(); ++layer) layer_inputs_[layer].send_all(convolution_.inputs(layer), has_threads_);
  };
  const auto follow = [&] {
    for (size_t begin = 0; begin < tokens; begin += kHandOverTokens) {
      const size_t end = std::min(begin + kHandOverTokens, tokens);
      team.wait_until([&] { return handed_over >= end; });
      if (begin == 0) {  // only now has the topics' step certainly done with the previous gradient
        topic_gradient_.resize(tokens, width);
        all_tasks_gradient_.open(topic_gradient_, has_threads_);
      }
      const Matrix states = states_.receive(begin, end);
      copy(first_task_gradient_.receive(begin, end)[begin], (end - begin) * width, topic_gradient_[begin]);
      for (size_t task = 1; task < tasks; ++task) learn(task, begin, end, states, topic_gradient_);
      all_tasks_gradient_.send(begin, end);
    }
  };

  std::vector<std::function<void()>> jobs{lead, offer_topics};
  if (block.has(number + 1)) {
    jobs.push_back([&] { look_up(block, number + 1, next_); });
    for (size_t task = 0; task < tasks; ++task) jobs.push_back([&, task] { draw(block, number + 1, task, next_.samples[task]); });
  }
  jobs.push_back(follow);
  team.run(jobs.size(), [&](size_t job) { jobs[job](); });
}

// One thread takes the gradient down to the inputs and sums the next batch's. Another follows it with the weights' gradients.
void NetworkTrainer::backward(const TokenBlock& block, size_t number, Team& team) {
  // The lowest layer whose output gradient is known, whose weights are no longer read, and whose weights' gradient is known.
  std::atomic<size_t> reached = layers_.size();
  std::atomic<size_t> passed = layers_.size();
  std::atomic<size_t> weighed = layers_.size();
  const auto learn_inputs = [&] {
    copy(all_tasks_gradient_.receive_all().data, gradient_.size(), gradient_.data);
    for (size_t layer = layers_.size(); layer-- > 0;) {
      output_gradients_[layer].send_all(convolution_.find_output_gradient(layer, gradient_), has_threads_);
      reached = layer;
      convolution_.add_input_gradient(layer, gradient_);
      passed = layer;
    }
    inputs_.descend(current_.rows(), gradient_, kInputRate * current_.rate_factor);
    if (block.has(number + 1)) sum_inputs(next_);
  };
  const auto find_weight_gradients = [&] {
    if (block.has(number + 2)) read(block, number + 2);  // this thread would only wait for the first gradient
    for (size_t layer = layers_.size(); layer-- > 0;) {
      const Matrix inputs = layer_inputs_[layer].receive_all();
      team.wait_until([&] { return reached <= layer; });
      convolution_.find_weight_gradient(layer, inputs, output_gradients_[layer].receive_all());
      weighed = layer;
    }
  };
  team.run(2 + layers_.size(), [&](size_t job) {
    if (job == 0) return learn_inputs();
    if (job == 1) return find_weight_gradients();
    const size_t layer = layers_.size() - 1 - (job - 2);
    team.wait_until([&] { return passed <= layer && weighed <= layer; });
    layers_[layer].dense.descend(convolution_.weight_gradient(layer), kLayerRate * current_.rate_factor);
  });
}

}  // namespace features
