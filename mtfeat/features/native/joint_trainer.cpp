// Trains the joint model: each batch is cut into slices for the threads, and one step applies all their gradients.
#include "joint_trainer.h"

#include <array>
#include <queue>

namespace features {
namespace {

constexpr size_t kSlices = 4;

constexpr float kEmbeddingRate = 0.08;
constexpr float kLayerRate = 0.005;
constexpr float kOutputRate = 0.035;

// Cuts some pairs into slices with about equally many target words. Returns where they start, and the end. None is empty.
std::vector<size_t> slice_starts(const SentencePairs& pairs, size_t begin, size_t end) {
  const Slice<int64_t>& words = pairs.target_starts;
  std::vector<size_t> starts{begin};
  for (size_t pair = begin + 1; pair < end; ++pair) {
    const double middle = (words[pair] + words[pair + 1]) / 2.0;
    const double share_before = (middle - words[begin]) / (words[end] - words[begin]);
    if (share_before * kSlices > starts.size()) starts.push_back(pair);
  }
  starts.push_back(end);
  return starts;
}

}  // namespace

// A batch, and how far the threads have come with it.
struct JointTrainer::Batch {
  const SentencePairs& pairs;
  const std::vector<size_t> starts;  // of the slices, and the end
  const double rate_factor;

  std::array<std::atomic<bool>, kSlices> has_gradients{};
  std::atomic<size_t> started = 0;       // slices
  std::atomic<size_t> word_turn = 0;     // the slice that takes the next step on the output words
  std::atomic<size_t> lexicon_turn = 0;  // and on the lexicons

  size_t slices() const { return starts.size() - 1; }
  bool has_all_gradients() const {
    return std::all_of(has_gradients.begin(), has_gradients.begin() + slices(), [](bool has) { return has; });
  }
};

JointTrainer::JointTrainer(JointNetwork network, uint64_t seed) : network_(std::move(network)) {
  std::mt19937_64 seeds(seed);
  while (passes_.size() < kSlices) passes_.emplace_back(network_, seeds());
}

void JointTrainer::train(const SentencePairs& pairs, Slice<int64_t> batch_starts, Slice<double> rate_factors, size_t threads) {
  Team team(std::min(threads, kSlices));
  for (size_t number = 0; number < rate_factors.size; ++number) {
    Batch batch{pairs, slice_starts(pairs, batch_starts[number], batch_starts[number + 1]), rate_factors[number]};
    learn(batch, team);
  }
}

// The steps are jobs of the same run as the gradients, so that a thread that is early starts on those that are ready.
void JointTrainer::learn(Batch& batch, Team& team) {
  // Up to one thread for each slice can find gradients.
  std::vector<std::function<void()>> jobs(batch.slices(), [&] { find_gradients(batch, team); });
  for (size_t slice = 0; slice < batch.slices(); ++slice) {
    jobs.push_back([&, slice] { descend_lexicons(batch, slice, team); });
  }
  const auto add_dense_job = [&](DenseWeights& dense, std::function<Matrix(const JointPass&)> gradient_of) {
    jobs.push_back([&, gradient_of] {
      team.wait_until([&] { return batch.has_all_gradients(); });
      const Matrix sum = gradient_of(passes_[0]);
      for (size_t slice = 1; slice < batch.slices(); ++slice) add(sum.data, 1, gradient_of(passes_[slice]).data, sum.size());
      dense.descend(sum, kLayerRate * float(batch.rate_factor));
    });
  };
  // The largest weights come first.
  add_dense_job(network_.history_map, &JointPass::history_map);
  add_dense_job(network_.source_map, &JointPass::source_map);
  for (size_t layer = 0; layer < network_.layers.size(); ++layer) {
    add_dense_job(network_.layers[layer].dense, [layer](const JointPass& pass) { return pass.convolution.weight_gradient(layer); });
  }
  add_dense_job(network_.distances, &JointPass::distances);
  add_dense_job(network_.position_output, &JointPass::position_output);
  team.run(jobs.size(), [&](size_t job) { jobs[job](); });
}

// The slices take their steps on the output words in turn. A thread whose slice must wait starts another meanwhile.
void JointTrainer::find_gradients(Batch& batch, const Team& team) {
  // A slice stays with one thread, whose cache holds its matrices.
  std::queue<size_t> waiting;
  std::queue<size_t> learned;
  while (true) {
    if (!waiting.empty() && batch.word_turn == waiting.front()) {
      passes_[waiting.front()].learn_words(network_.word_outputs, kOutputRate * batch.rate_factor);
      ++batch.word_turn;
      learned.push(waiting.front());
      waiting.pop();
    } else if (!learned.empty()) {
      passes_[learned.front()].backward();
      batch.has_gradients[learned.front()] = true;
      learned.pop();
    } else if (const size_t slice = batch.started++; slice < batch.slices()) {
      passes_[slice].forward(batch.pairs, batch.starts[slice], batch.starts[slice + 1]);
      waiting.push(slice);
    } else if (!waiting.empty()) {
      team.wait_until([&] { return batch.word_turn == waiting.front(); });
    } else {
      return;
    }
  }
}

void JointTrainer::descend_lexicons(Batch& batch, size_t slice, const Team& team) {
  team.wait_until([&] {
    const bool is_past_forward = batch.word_turn == batch.slices();  // only the forward passes read the lexicons
    return is_past_forward && batch.has_gradients[slice] && batch.lexicon_turn == slice;
  });
  const auto descend = [&](Lexicon& lexicon, const SparseGradient& gradient) {
    lexicon.embeddings.descend(gradient.rows(lexicon), gradient.sums, kEmbeddingRate * float(batch.rate_factor));
  };
  descend(network_.source, passes_[slice].source);
  descend(network_.target, passes_[slice].target);
  ++batch.lexicon_turn;
}

}  // namespace features
