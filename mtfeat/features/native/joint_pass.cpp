// The joint model's forward and backward pass over a few sentence pairs.
#include "joint_pass.h"

namespace features {
namespace {

constexpr int kNoiseWords = 16;
constexpr int kNoisePositions = 6;
constexpr float kPositionLossWeight = 0.5;
// A search must also score words whose history it does not know yet, so this share of histories is cut short.
constexpr float kShortHistories = 0.12;
constexpr size_t kLookAhead = 4;  // scored words, for prefetching

// Noise-contrastive estimation (Gutmann and Hyvärinen 2010) of a score that is ln(p(label | context) / p(label)), with
// `draws` noise labels from p(label). Returns the gradient of the loss for a label that was drawn `noise` times.
inline float contrast(float score, int draws, float noise, bool is_true) {
  const float probability_true = 1 / (1 + draws * std::exp(-score));
  return (noise + is_true) * probability_true - is_true;
}

// Appends the rows that a word's embedding sums. Dropout puts row 0, the unknown word's, in place of its own.
void append_parts(const Lexicon& lexicon, int32_t word, bool is_dropped, std::vector<int32_t>& parts) {
  const int32_t* const own = lexicon.parts[word];
  parts.push_back(is_dropped ? 0 : own[0]);
  parts.insert(parts.end(), own + 1, own + lexicon.parts.columns);
}

}  // namespace

void JointPass::encode_source(Slice<int32_t> words) {
  const Lexicon& lexicon = network_.source;
  source.parts.clear();
  for (int32_t word : words) append_parts(lexicon, word, is_dropped(lexicon, word), source.parts);
  source.sums.resize(words.size, lexicon.embeddings.vectors.columns);
  source_inputs_.resize(words.size, source.sums.columns);
  lexicon.embeddings.sum(source.rows(lexicon), source_inputs_);
  source_states_ = convolution.forward(source_inputs_);
  source_terms_.resize(words.size, 2 * network_.hidden());
  multiply(source_states_, network_.source_map.weights, source_terms_);
}

// Adds a token for each target word of a pair. A row of `words` has a word and its affiliation's position.
void JointPass::list_tokens(const SentencePairs& pairs, size_t pair, int32_t sentence_begin) {
  const Indices words = pairs.target.slice(pairs.target_starts[pair], pairs.target_starts[pair + 1]);
  const int32_t* const source_words = &pairs.source[pairs.source_starts[pair]];
  const int32_t source_length = pairs.source_starts[pair + 1] - pairs.source_starts[pair];
  const int32_t unknown_row = history_row(kNoWord);
  pair_rows_.clear();
  for (size_t at = 1; at < words.rows; ++at) {
    pair_rows_.push_back(history_row(words[at - 1][0]));
    Token& token = tokens_.emplace_back();
    token.word = words[at][0];
    token.source_word = source_words[words[at][1]];
    token.position = sentence_begin + words[at][1];
    token.sentence_begin = sentence_begin;
    token.sentence_end = sentence_begin + source_length;
    // With probability kShortHistories this is below kHistory, and then each length is as likely as another.
    token.known = std::min(kHistory, size_t(uniform() * kHistory / kShortHistories));
    for (size_t back = 0; back < kHistory; ++back) {
      const size_t earlier = at > back ? at - back - 1 : 0;  // before the sentence, the history repeats kStart
      token.history_rows[back] = back < token.known ? pair_rows_[earlier] : unknown_row;
      token.history_positions[back] = sentence_begin + words[earlier][1];
    }
  }
}

// Returns a previous word's row in `history_terms_`, after drawing its dropout.
int32_t JointPass::history_row(int32_t word) {
  const int32_t key = 2 * word + is_dropped(network_.target, word);
  if (row_of_key_[key] < 0) {
    row_of_key_[key] = history_keys_.size();
    history_keys_.push_back(key);
  }
  return row_of_key_[key];
}

void JointPass::encode_histories() {
  const Lexicon& lexicon = network_.target;
  const size_t words = history_keys_.size();
  target.parts.clear();
  for (int32_t key : history_keys_) {
    append_parts(lexicon, key / 2, key % 2, target.parts);
    row_of_key_[key] = -1;
  }
  history_keys_.clear();
  target.sums.resize(words, lexicon.embeddings.vectors.columns);
  history_inputs_.resize(words, target.sums.columns);
  lexicon.embeddings.sum(target.rows(lexicon), history_inputs_);
  history_terms_.resize(words, kHistory * network_.hidden());
  multiply(history_inputs_, network_.history_map.weights, history_terms_);
}

void JointPass::draw_noise_words() {
  for (const Token& token : tokens_) network_.translations.prefetch(token.source_word);
  scored_words_.clear();
  const auto start = [&](size_t number) {
    return SystematicSample<kNoiseWords>(network_.translations, tokens_[number].source_word, uniform());
  };
  for_each_sample(tokens_.size(), start, [&](size_t number, auto& sample) {
    Token& token = tokens_[number];
    drawn_.clear();
    sample.list(kNoLabel, drawn_);
    bool has_truth = false;
    for (const auto& [label, weight] : drawn_) {
      const int32_t word = network_.translation_words[label];
      __builtin_prefetch(network_.target.parts[word]);
      scored_words_.push_back({word, weight * kNoiseWords, 0});
      has_truth |= word == token.word;
    }
    if (!has_truth) scored_words_.push_back({token.word, 0, 0});
    token.scored_end = scored_words_.size();
  });
}

// Returns the row of `distances` for the step from a previous word's affiliation to a position.
// `back` is 0 for the nearest previous word.
size_t JointPass::distance_row(const Token& token, size_t back, int32_t position) const {
  const int block = network_.distances.weights.rows / kHistory;
  const int longest = block / 2 - 1;
  const int distance = std::clamp(position - token.history_positions[back], -longest, longest);
  return back * block + (back < token.known ? longest + distance : block - 1);
}

// Sums the hidden layer's terms that are the same at a token's true position and at its noise positions.
WIDEST_VECTORS void JointPass::sum_shared_terms(size_t number) {
  const Token& token = tokens_[number];
  const size_t hidden = network_.hidden();
  const float* const before = token.known > 0 ? source_terms_[token.history_positions[0]] + hidden : zeros_.data;
  const float* terms[kHistory];
  for (size_t back = 0; back < kHistory; ++back) terms[back] = history_terms_[token.history_rows[back]] + back * hidden;
  float* const sum = shared_terms_[number];
#pragma GCC ivdep
  for (size_t at = 0; at < hidden; ++at) sum[at] = before[at] + terms[0][at] + terms[1][at] + terms[2][at];
}

// Computes the hidden layer for a token at a position.
WIDEST_VECTORS void JointPass::activate(size_t number, int32_t position, float* state) const {
  const size_t hidden = network_.hidden();
  const float* const shared = shared_terms_[number];
  const float* const here = source_terms_[position];
  const float* terms[kHistory];
  for (size_t back = 0; back < kHistory; ++back) {
    terms[back] = network_.distances.weights[distance_row(tokens_[number], back, position)];
  }
#pragma GCC ivdep
  for (size_t at = 0; at < hidden; ++at) {
    const float sum = shared[at] + here[at] + terms[0][at] + terms[1][at] + terms[2][at];
    state[at] = sum > 0 ? sum : 0;
  }
}

// Takes a step on the output vectors of a token's scored words, and finds the gradient of its state.
WIDEST_VECTORS void JointPass::learn_word(size_t number, Embeddings& word_outputs, float rate) {
  const size_t hidden = network_.hidden();
  const Indices& parts = network_.target.parts;
  const float* const state = states_[number];
  const size_t begin = number > 0 ? tokens_[number - 1].scored_end : 0;
  const size_t end = tokens_[number].scored_end;
  float* const gradient = state_gradients_[number];
  copy(zeros_.data, hidden, gradient);
  for (size_t each = begin; each < end; ++each) {
    if (each + kLookAhead < scored_words_.size()) word_outputs.prefetch(parts[scored_words_[each + kLookAhead].word][0], hidden);
    ScoredWord& scored = scored_words_[each];
    float score = 0;
    for (size_t part = 0; part < kOutputParts; ++part) score += dot(word_outputs.vectors[parts[scored.word][part]], state, hidden);
    scored.error = contrast(score, kNoiseWords, scored.noise, scored.word == tokens_[number].word);
  }
  const float square = mean_square(state, hidden);
  for (size_t each = begin; each < end; ++each) {
    const auto [word, noise, error] = scored_words_[each];
    for (size_t part = 0; part < kOutputParts; ++part) {
      add(gradient, error, word_outputs.vectors[parts[word][part]], hidden);
      word_outputs.descend(parts[word][part], error, state, hidden, error * error * square, rate);
    }
  }
}

// Adds the loss of one position to the gradient of its hidden state, and passes that back to the layer's terms.
WIDEST_VECTORS void JointPass::contrast_position(size_t number, int32_t position, float noise, const float* state,
                                                  const float* state_gradient) {
  const Token& token = tokens_[number];
  const size_t hidden = network_.hidden();
  const float* const weights = network_.position_output.weights.data;
  const float score = dot(state, weights, hidden);
  const float error = kPositionLossWeight * contrast(score, kNoisePositions, noise, position == token.position);
  float* term_gradients[2 + kHistory] = {shared_gradient_.data, source_term_gradient_[position]};
  for (size_t back = 0; back < kHistory; ++back) term_gradients[2 + back] = distances[distance_row(token, back, position)];
  float* const weight_gradient = position_output.data;
#pragma GCC ivdep
  for (size_t at = 0; at < hidden; ++at) {
    const float gradient = state_gradient[at] + error * weights[at];
    const float passed = state[at] > 0 ? gradient : 0;
    weight_gradient[at] += error * state[at];
    for (float* term_gradient : term_gradients) term_gradient[at] += passed;
  }
}

// Sets a token's true position against noise positions, and adds to the gradients of all its terms.
WIDEST_VECTORS void JointPass::contrast_positions(size_t number) {
  const Token& token = tokens_[number];
  const size_t hidden = network_.hidden();
  copy(zeros_.data, hidden, shared_gradient_.data);
  // A word with no history has no jump. Counting it as all of its own noise keeps its position's score near 0.
  float true_noise = token.known > 0 ? 0 : kNoisePositions;
  drawn_.clear();
  if (token.known > 0) SystematicSample<kNoisePositions>(network_.jumps, 0, uniform()).list(kNoLabel, drawn_);
  const int longest_jump = network_.jumps.group_starts[1] / 2;
  for (const auto& [label, weight] : drawn_) {
    const int32_t position = token.history_positions[0] + label - longest_jump;
    if (position == token.position) {
      true_noise = weight * kNoisePositions;
    } else if (position > token.sentence_begin && position < token.sentence_end) {
      activate(number, position, noise_state_.data);
      contrast_position(number, position, weight * kNoisePositions, noise_state_.data, zeros_.data);
    }
  }
  contrast_position(number, token.position, true_noise, states_[number], state_gradients_[number]);

  if (token.known > 0) add(source_term_gradient_[token.history_positions[0]] + hidden, 1, shared_gradient_.data, hidden);
  for (size_t back = 0; back < kHistory; ++back) {
    add(history_term_gradient_[token.history_rows[back]] + back * hidden, 1, shared_gradient_.data, hidden);
  }
}

void JointPass::forward(const SentencePairs& pairs, size_t begin, size_t end) {
  const int64_t origin = pairs.source_starts[begin];
  encode_source({pairs.source.data + origin, size_t(pairs.source_starts[end] - origin)});
  tokens_.clear();
  for (size_t pair = begin; pair < end; ++pair) list_tokens(pairs, pair, pairs.source_starts[pair] - origin);
  encode_histories();
  draw_noise_words();

  const size_t hidden = network_.hidden();
  zeros_.set_zeros(1, hidden);
  shared_terms_.resize(tokens_.size(), hidden);
  states_.resize(tokens_.size(), hidden);
  for (size_t token = 0; token < tokens_.size(); ++token) {
    sum_shared_terms(token);
    activate(token, tokens_[token].position, states_[token]);
  }
  state_gradients_.resize(tokens_.size(), hidden);
}

void JointPass::learn_words(Embeddings& word_outputs, float rate) {
  for (size_t token = 0; token < tokens_.size(); ++token) learn_word(token, word_outputs, rate);
}

void JointPass::backward() {
  const size_t hidden = network_.hidden();
  shared_gradient_.resize(1, hidden);
  noise_state_.resize(1, hidden);
  source_term_gradient_.set_zeros(source_terms_.rows, source_terms_.columns);
  history_term_gradient_.set_zeros(history_terms_.rows, history_terms_.columns);
  distances.set_zeros(network_.distances.weights.rows, hidden);
  position_output.set_zeros(1, hidden);
  for (size_t token = 0; token < tokens_.size(); ++token) contrast_positions(token);

  const Matrix& history_weights = network_.history_map.weights;
  history_map.resize(history_weights.rows, history_weights.columns);
  multiply(Transposed{history_inputs_}, history_term_gradient_, history_map);
  multiply(history_term_gradient_, Transposed{history_weights}, target.sums);

  const Matrix& source_weights = network_.source_map.weights;
  source_map.resize(source_weights.rows, source_weights.columns);
  multiply(Transposed{source_states_}, source_term_gradient_, source_map);
  multiply(source_term_gradient_, Transposed{source_weights}, source.sums);
  convolution.backward(source.sums);
}

}  // namespace features
