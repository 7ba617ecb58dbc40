// The weights of the network that joint_lm_training.py describes, with their optimisers.
#pragma once

#include "convolution.h"
#include "labels.h"

namespace features {

// These are as in joint_lm_corpus.py and joint_lm_training.py.
enum Marker : int32_t { kStart, kEnd, kNoWord };
constexpr size_t kHistory = 3;
constexpr size_t kOutputParts = 2;

// AdaGrad's accumulators start from these.
constexpr float kJointInputAccumulator = 1e-3;
constexpr float kJointOutputAccumulator = 0.3;

// The input embeddings of one language.
struct Lexicon {
  Indices parts;         // for each word, the rows that its embedding sums; the first is the word's own
  Slice<float> dropout;  // for each word, the probability that its own row gives way to that of the unknown word
  Embeddings embeddings;
};

struct JointNetwork {
  Lexicon source;
  Lexicon target;
  Layers layers;
  DenseWeights source_map;       // from a source state to the hidden layer's terms `here` and `before`
  DenseWeights history_map;      // from a target embedding to its term as the 1st, 2nd and 3rd previous word
  DenseWeights distances;        // for each previous word, a row for each distance, and one for a word that is not known yet
  DenseWeights position_output;  // a single row
  Embeddings word_outputs;       // for a target word's first parts

  // The two distributions from which noise-contrastive estimation draws its noise
  Labels translations;  // a group for each source word
  Slice<int32_t> translation_words;
  Labels jumps;  // a single group, whose middle label is for staying in place

  size_t hidden() const { return position_output.weights.columns; }
};

// Sentence pairs, each between kStart and kEnd.
struct SentencePairs {
  Slice<int32_t> source;
  Slice<int64_t> source_starts;
  Indices target;  // a row for each word: the word, and its affiliation's position in its sentence
  Slice<int64_t> target_starts;
};

}  // namespace features
