// Scores target words and jumps with JointLM's network, during the search.
#include "builtin/history/joint_model.h"

#include "builtin/history/window_scorer.h"
#include "builtin/vectors.h"

namespace mtfeat {
namespace {

// These are as in joint_lm_corpus.py and joint_lm_training.py.
enum Marker : Word { kStart, kEnd, kNoWord };
constexpr int kHistory = 3;
constexpr size_t kOutputParts = 2;

enum { kWordRatio, kWordPrior, kJumpRatio, kJumpPrior, kValueCount };
constexpr float kLog10OfE = 0.4342944819f;

// Adds to `sum` the rows of `table` for a word's first parts.
void add_parts(const int32_t* parts, size_t count, const Matrix<float>& table, float* sum) {
  for (size_t part = 0; part < count; ++part) add(sum, 1, table[parts[part]], table.columns);
}

// Adds to `product` a vector times as many rows of the matrix, from `first_row` on.
WIDEST_VECTORS void multiply(const float* vector, size_t size, const Matrix<float>& matrix, size_t first_row,
                             float* product) {
  for (size_t row = 0; row < size; ++row) add(product, vector[row], matrix[first_row + row], matrix.columns);
}

// Returns the two terms of each source position: `here`, and then `before`.
std::vector<float> encode(const JointWeights& weights, const std::vector<Word>& words) {
  const JointLexicon& lexicon = weights.source;
  const size_t width = lexicon.embeddings.columns;
  const int length = int(words.size());
  std::vector<float> states(length * width);
  for (int at = 0; at < length; ++at)
    add_parts(lexicon.parts[words[at]], lexicon.parts.columns, lexicon.embeddings, &states[at * width]);

  for (size_t layer = 0; layer < weights.layers.size(); ++layer) {
    const std::vector<int>& kernel = weights.kernels[layer];
    std::vector<float> outputs(states.size());
    for (int at = 0; at < length; ++at) {
      for (size_t tap = 0; tap < kernel.size(); ++tap) {
        const int read = ((at + kernel[tap]) % length + length) % length;  // the padding is circular
        multiply(&states[read * width], width, weights.layers[layer], tap * width, &outputs[at * width]);
      }
    }
    for (size_t at = 0; at < states.size(); ++at) states[at] += std::max(outputs[at], 0.0f);
  }

  const Matrix<float>& map = weights.source_map;
  std::vector<float> terms(length * map.columns);
  for (int at = 0; at < length; ++at) multiply(&states[at * width], width, map, 0, &terms[at * map.columns]);
  return terms;
}

using Terms = std::array<const float*, 2 + 2 * kHistory>;

// Computes the hidden layer from its terms, and returns its products with the two output vectors.
WIDEST_VECTORS std::pair<float, float> predict(const Terms& terms, const float* word_output,
                                               const float* position_output, size_t width, float* __restrict state) {
  for (size_t at = 0; at < width; ++at) {
    float sum = 0;
    for (const float* term : terms) sum += term[at];
    state[at] = sum > 0 ? sum : 0;
  }
  return {dot(state, word_output, width), dot(state, position_output, width)};
}

class JointScorer final : public WindowScorer<kHistory, kValueCount> {
 public:
  JointScorer(const JointModel& model, const std::vector<std::string>& source, size_t index)
      : WindowScorer(index, {kStart, -1}, {kEnd, int(source.size())}),
        model_(model),
        weights_(model.weights),
        zeros_(model.hidden),
        state_(model.hidden) {
    source_.push_back(kStart);
    for (const std::string& word : source) source_.push_back(weights_.source.number(word));
    source_.push_back(kEnd);
    source_terms_ = encode(weights_, source_);
  }

  WordValues score(AffiliatedWord word, Window history) override {
    const size_t hidden = model_.hidden;
    const int slot_rows = int(weights_.distances.rows) / kHistory;  // the last is for an unknown distance
    const int max_distance = slot_rows / 2 - 1;
    const bool has_history = history[0].exists();
    Terms terms{here(word.position), has_history ? before(history[0].position) : zeros_.data()};
    for (int slot = 0; slot < kHistory; ++slot) {
      Word previous = kNoWord;
      int row = slot_rows - 1;
      if (history[slot].exists()) {
        previous = history[slot].word;
        row = max_distance + std::clamp(word.position - history[slot].position, -max_distance, max_distance);
      }
      terms[2 + 2 * slot] = model_.target_vectors(previous) + slot * hidden;
      terms[3 + 2 * slot] = weights_.distances[slot * slot_rows + row];
    }
    const float* const word_output = model_.target_vectors(word.word) + kHistory * hidden;
    const auto [word_ratio, jump_ratio] = predict(terms, word_output, weights_.position_output, hidden, state_.data());

    WordValues values{};
    const Word source_word = source_[word.position + 1];
    const int32_t* const first = weights_.translations + weights_.translation_starts[source_word];
    const int32_t* const last = weights_.translations + weights_.translation_starts[source_word + 1];
    if (first != last) {
      const int32_t* const found = std::lower_bound(first, last, int32_t(word.word));
      const bool is_seen = found != last && Word(*found) == word.word;
      values[kWordRatio] = word_ratio * kLog10OfE;
      values[kWordPrior] =
          is_seen ? weights_.translation_priors[found - weights_.translations] : weights_.unseen_priors[source_word];
    }
    if (has_history) {
      const int max_jump = int(weights_.jump_priors.size) / 2;
      const int jump = std::clamp(word.position - history[0].position, -max_jump, max_jump);
      values[kJumpRatio] = jump_ratio * kLog10OfE;
      values[kJumpPrior] = weights_.jump_priors[max_jump + jump];
    }
    return values;
  }

 private:
  // Positions here count from the sentence's first word, so kStart is at -1.
  const float* here(int position) const { return &source_terms_[2 * (position + 1) * model_.hidden]; }
  const float* before(int position) const { return here(position) + model_.hidden; }

  const JointModel& model_;
  const JointWeights& weights_;
  std::vector<Word> source_;
  std::vector<float> source_terms_;
  const std::vector<float> zeros_;
  std::vector<float> state_;
};

}  // namespace

JointModel::JointModel(JointWeights given)
    : weights(std::move(given)), hidden(weights.history_map.columns), target_vectors_(weights.target.parts.rows) {}

std::unique_ptr<Scorer> JointModel::scorer(const std::vector<std::string>& source, size_t index) const {
  return std::make_unique<JointScorer>(*this, source, index);
}

const float* JointModel::make_target_vectors(Word word) const {
  const JointLexicon& lexicon = weights.target;
  const size_t width = lexicon.embeddings.columns;
  std::vector<float> embedding(width);
  add_parts(lexicon.parts[word], lexicon.parts.columns, lexicon.embeddings, embedding.data());
  std::vector<float> values((kHistory + 1) * hidden);
  for (int slot = 0; slot < kHistory; ++slot)
    multiply(embedding.data(), width, weights.history_map, slot * width, &values[slot * hidden]);
  add_parts(lexicon.parts[word], kOutputParts, weights.word_outputs, &values[kHistory * hidden]);

  const std::lock_guard lock(making_);
  TargetVectors& vectors = target_vectors_[word];
  if (vectors.values.empty()) vectors.values = std::move(values);  // unless another thread was quicker
  vectors.made.store(vectors.values.data(), std::memory_order_release);
  return vectors.values.data();
}

}  // namespace mtfeat
