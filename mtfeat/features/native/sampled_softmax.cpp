// Trains an output layer by sampled softmax, and estimates its partition function.
// A label's vector is the sum of the embeddings of its parts, such as its words and their suffixes.
#include "sampled_softmax.h"

#include <stdexcept>

namespace features {
namespace {

constexpr int kScoringDraws = 48;  // labels, from which a partition function is estimated
constexpr float kLargestScore = 40;  // keeps exp finite
// The width of the states in training, as in network_training.py. As a constant, it lets them stay in registers.
constexpr size_t kTrainedWidth = 64;
constexpr size_t kLookAhead = 32;    // parts, for prefetching

// Turns a token's weights into probabilities given its state, and returns what they were divided by.
// `fetch_ahead` is told of each part that is read.
template <class FetchAhead>
[[gnu::always_inline]] inline float normalise(Sample& sample, size_t token, const float* vectors, size_t width,
                                              const float* state, FetchAhead fetch_ahead) {
  const size_t begin = sample.candidate_starts[token];
  const size_t end = sample.candidate_starts[token + 1];
  float total = 0;
  for (size_t each = begin; each < end; ++each) {
    float score = 0;
    for (size_t at = sample.part_starts[each]; at < sample.part_starts[each + 1]; ++at) {
      fetch_ahead(at);
      score += dot(vectors + sample.parts[at] * width, state, width);
    }
    sample.candidates[each].weight *= std::exp(std::clamp(score, -kLargestScore, kLargestScore));
    total += sample.candidates[each].weight;
  }
  for (size_t each = begin; each < end; ++each) sample.candidates[each].weight /= total;
  return total;
}

WIDEST_VECTORS void learn_tokens(Sample& sample, size_t first_token, size_t end_token, const Matrix& states,
                                 Embeddings& table, float rate, const Matrix& gradient) {
  constexpr size_t width = kTrainedWidth;
  const auto fetch_ahead = [&](size_t at) __attribute__((always_inline)) {
    if (at + kLookAhead < sample.parts.size()) table.prefetch(sample.parts[at + kLookAhead], width);
  };
  for (size_t token = first_token; token < end_token; ++token) {
    const size_t begin = sample.candidate_starts[token];
    const size_t end = sample.candidate_starts[token + 1];
    if (end - begin < 2) {  // with one candidate, the gradient is 0
      for (size_t at = sample.part_starts[begin]; at < sample.part_starts[end]; ++at) fetch_ahead(at);
      continue;
    }
    alignas(64) float state[width];
    alignas(64) float state_gradient[width];
    copy(states[token], width, state);
    copy(gradient[token], width, state_gradient);
    const float square = mean_square(state, width);
    normalise(sample, token, table.vectors.data, width, state, fetch_ahead);
    for (size_t each = begin; each < end; ++each) {
      Candidate& candidate = sample.candidates[each];
      candidate.weight -= candidate.label == sample.truths[token];  // the probability becomes the score's gradient
      const float error = candidate.weight;
      for (size_t at = sample.part_starts[each]; at < sample.part_starts[each + 1]; ++at) {
        add(state_gradient, error, table.vectors[sample.parts[at]], width);
      }
    }
    copy(state_gradient, width, gradient[token]);
    for (size_t each = begin; each < end; ++each) {
      // With a copy, GCC rounds the accumulator differently under AVX-512, which would change the weights of Context.
      const float& error = sample.candidates[each].weight;
      for (size_t at = sample.part_starts[each]; at < sample.part_starts[each + 1]; ++at) {
        table.descend(sample.parts[at], error, state, width, error * error * square, rate);
      }
    }
  }
}

WIDEST_VECTORS float log_partition(Sample& sample, size_t token, const Rows<const float>& vectors, const float* state) {
  if (sample.candidate_starts[token] == sample.candidate_starts[token + 1]) return 0;
  return std::log(normalise(sample, token, vectors.data, vectors.columns, state, [](size_t) {}));
}

}  // namespace

void Sample::clear() {
  truths.clear();
  candidate_starts.resize(1);
  candidates.clear();
}

void Sample::list_parts(const LabelsWithParts& labels) {
  // The first loop's reads do not wait for one another, and it fetches what the second reads.
  part_starts.resize(candidates.size() + 1);
  for (size_t each = 0; each < candidates.size(); ++each) {
    const int32_t* const bounds = &labels.part_starts[candidates[each].label];
    __builtin_prefetch(labels.parts.data + bounds[0]);
    part_starts[each + 1] = part_starts[each] + bounds[1] - bounds[0];
  }
  parts.resize(part_starts.back());
  for (size_t each = 0; each < candidates.size(); ++each) {
    const int32_t* part = labels.parts.data + labels.part_starts[candidates[each].label];
    for (size_t at = part_starts[each]; at < part_starts[each + 1]; ++at) parts[at] = *part++;
  }
}

void learn_softmax(Sample& sample, size_t begin, size_t end, const Matrix& states, Embeddings& table, float rate,
                   const Matrix& gradient) {
  if (states.columns != kTrainedWidth) throw std::invalid_argument("the states have another width");
  learn_tokens(sample, begin, end, states, table, rate, gradient);
}

std::vector<float> log_partitions(const LabelsWithParts& labels, Rows<const float> vectors, Slice<int32_t> groups,
                                  Rows<const float> states) {
  if (groups.size != states.rows || vectors.columns != states.columns) throw std::invalid_argument("the shapes differ");
  Sample sample;
  for (int32_t group : groups) {
    if (group < 0 || size_t(group) + 1 >= labels.group_starts.size) throw std::out_of_range("no such group");
    sample.add_token(labels, SystematicSample<kScoringDraws>(labels, group, 0.5f), kNoLabel);
  }
  sample.list_parts(labels);
  std::vector<float> logs(groups.size);
  for (size_t token = 0; token < groups.size; ++token) logs[token] = log_partition(sample, token, vectors, states[token]);
  return logs;
}

}  // namespace features
