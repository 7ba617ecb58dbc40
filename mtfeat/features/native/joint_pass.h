// The joint model's forward and backward pass over a few sentence pairs.
#pragma once

#include <random>

#include "joint_network.h"

namespace features {

// The gradient of some words' embeddings. Each is a sum over the word's parts: itself and its suffixes.
struct SparseGradient {
  std::vector<int32_t> parts;  // each word's rows in the lexicon's embeddings
  Buffer sums;  // a row for each word

  Indices rows(const Lexicon& lexicon) const { return {parts.data(), sums.rows, lexicon.parts.columns}; }
};

class JointPass {
 public:
  JointPass(const JointNetwork& network, uint64_t seed) : convolution(network.layers), network_(network), random_(seed) {}

  // Call these three in turn. Only `learn_words` changes weights, and no other reads those that it changes.
  void forward(const SentencePairs& pairs, size_t begin, size_t end);
  void learn_words(Embeddings& word_outputs, float rate);
  void backward();

  // The gradients of the other weights
  SparseGradient source;
  SparseGradient target;
  ConvolutionPass convolution;
  Buffer source_map;
  Buffer history_map;
  Buffer distances;
  Buffer position_output;

 private:
  // A target word to predict. Positions count through all the source words of the pairs.
  struct Token {
    int32_t word;
    int32_t source_word;
    int32_t position;  // of its affiliation
    int32_t sentence_begin;
    int32_t sentence_end;
    size_t known;  // how many words of the history are known
    // For each word of the history, nearest first:
    int32_t history_rows[kHistory];  // in `history_terms_`
    int32_t history_positions[kHistory];
    size_t scored_end;  // in `scored_words_`
  };

  // A word to score for a token: the true one, or noise.
  struct ScoredWord {
    int32_t word;
    float noise;  // how often it was drawn
    float error;  // the gradient of the loss with respect to its score
  };

  float uniform() { return (random_() >> 40) * 0x1p-24f; }  // from 0 to below 1, with 24 random bits
  bool is_dropped(const Lexicon& lexicon, int32_t word) { return uniform() < lexicon.dropout[word]; }

  void encode_source(Slice<int32_t> words);
  void list_tokens(const SentencePairs& pairs, size_t pair, int32_t sentence_begin);
  int32_t history_row(int32_t word);
  void encode_histories();
  void draw_noise_words();
  size_t distance_row(const Token& token, size_t back, int32_t position) const;
  WIDEST_VECTORS void sum_shared_terms(size_t token);
  WIDEST_VECTORS void activate(size_t token, int32_t position, float* state) const;
  WIDEST_VECTORS void learn_word(size_t token, Embeddings& word_outputs, float rate);
  WIDEST_VECTORS void contrast_positions(size_t token);
  WIDEST_VECTORS void contrast_position(size_t token, int32_t position, float noise, const float* state, const float* state_gradient);

  const JointNetwork& network_;
  std::mt19937_64 random_;

  std::vector<Token> tokens_;
  // A word's history terms are computed once, however often it occurs. The key is twice the word, plus 1 if it is dropped.
  std::vector<int32_t> history_keys_;
  std::vector<int32_t> row_of_key_ = std::vector<int32_t>(2 * network_.target.parts.rows, -1);
  std::vector<int32_t> pair_rows_;  // in `history_terms_`, for each target word of the current sentence pair
  std::vector<Candidate> drawn_;
  std::vector<ScoredWord> scored_words_;

  Buffer source_inputs_;
  Matrix source_states_;
  Buffer source_terms_;
  Buffer source_term_gradient_;
  Buffer history_inputs_;
  Buffer history_terms_;
  Buffer history_term_gradient_;
  // These have a row for each token.
  Buffer shared_terms_;     // the sum of the terms that do not depend on the word's position
  Buffer states_;           // of the hidden layer, at the true position
  Buffer state_gradients_;  // from the word's loss
  // These have a single row.
  Buffer shared_gradient_;
  Buffer noise_state_;
  Buffer zeros_;
};

}  // namespace features
