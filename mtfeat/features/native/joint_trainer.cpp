// Trains the joint model: each batch is cut into slices for the threads, and one step applies all their gradients.
#include "joint_trainer.h"

#include <queue>

namespace features {
namespace {

constexpr size_t kSlices = 4;
constexpr Team::Duration kPatience(500);  // how long an idle thread spins before it sleeps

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

JointTrainer::JointTrainer(JointNetwork network, uint64_t seed) : network_(std::move(network)) {
  std::mt19937_64 seeds(seed);
  while (passes_.size() < kSlices) passes_.emplace_back(network_, seeds());
}

void JointTrainer::train(const SentencePairs& pairs, Slice<int64_t> batch_starts, Slice<double> rate_factors, size_t threads) {
  Team team(std::min(threads, kSlices), kPatience);
  for (size_t batch = 0; batch < rate_factors.size; ++batch) {
    const std::vector<size_t> starts = slice_starts(pairs, batch_starts[batch], batch_starts[batch + 1]);
    find_gradients(pairs, starts, rate_factors[batch], team);
    descend(starts.size() - 1, rate_factors[batch], team);
  }
}

// The slices take their steps on the output words in turn. A thread whose slice must wait starts another meanwhile.
void JointTrainer::find_gradients(const SentencePairs& pairs, const std::vector<size_t>& starts, double rate_factor, Team& team) {
  const size_t slices = starts.size() - 1;
  std::atomic<size_t> started = 0;
  std::atomic<size_t> turn = 0;
  team.run(slices, [&](size_t) {
    // A slice stays with one thread, whose cache holds its matrices.
    std::queue<size_t> waiting;
    std::queue<size_t> learned;
    while (true) {
      if (!waiting.empty() && turn == waiting.front()) {
        passes_[waiting.front()].learn_words(network_.word_outputs, kOutputRate * rate_factor);
        ++turn;
        learned.push(waiting.front());
        waiting.pop();
      } else if (!learned.empty()) {
        passes_[learned.front()].backward();
        learned.pop();
      } else if (const size_t slice = started++; slice < slices) {
        passes_[slice].forward(pairs, starts[slice], starts[slice + 1]);
        waiting.push(slice);
      } else if (!waiting.empty()) {
        team.wait_until([&] { return turn == waiting.front(); });
      } else {
        return;
      }
    }
  });
}

void JointTrainer::descend(size_t slices, float rate_factor, Team& team) {
  const auto descend_lexicon = [&](Lexicon& lexicon, SparseGradient JointPass::*side) {
    for (size_t slice = 0; slice < slices; ++slice) {
      const SparseGradient& gradient = passes_[slice].*side;
      lexicon.embeddings.descend(gradient.rows(lexicon), gradient.sums, kEmbeddingRate * rate_factor);
    }
  };
  const auto descend_dense = [&](DenseWeights& dense, const std::function<Matrix(const JointPass&)>& gradient_of) {
    const Matrix sum = gradient_of(passes_[0]);
    for (size_t slice = 1; slice < slices; ++slice) add(sum.data, 1, gradient_of(passes_[slice]).data, sum.size());
    dense.descend(sum, kLayerRate * rate_factor);
  };

  std::vector<std::function<void()>> jobs;  // the longest first
  jobs.push_back([&] { descend_lexicon(network_.source, &JointPass::source); });
  jobs.push_back([&] { descend_lexicon(network_.target, &JointPass::target); });
  jobs.push_back([&] { descend_dense(network_.history_map, &JointPass::history_map); });
  jobs.push_back([&] { descend_dense(network_.source_map, &JointPass::source_map); });
  for (size_t layer = 0; layer < network_.layers.size(); ++layer) {
    const auto gradient_of = [layer](const JointPass& pass) { return pass.convolution.weight_gradient(layer); };
    jobs.push_back([&, layer, gradient_of] { descend_dense(network_.layers[layer].dense, gradient_of); });
  }
  jobs.push_back([&] { descend_dense(network_.distances, &JointPass::distances); });
  jobs.push_back([&] { descend_dense(network_.position_output, &JointPass::position_output); });
  team.run(jobs.size(), [&](size_t job) { jobs[job](); });
}

}  // namespace features
