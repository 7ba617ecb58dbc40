// The language-model state of a piece of translation, and the joining of two pieces.
//
// A state keeps only the edge words that further context can affect, so that more hypotheses recombine
// (Heafield et al. 2011, "Left language model state for syntactic machine translation").
#pragma once

#include "builtin/lm/language_model.h"

namespace mtfeat {

constexpr int kLongestContext = kMaxOrder - 1;

// `Context` is at least the model's order less one.
template <int Context>
struct LmState {
  uint64_t left_key[Context];       // the n-gram from the first word to word i
  float left_probability[Context];  // the log probability that word i has so far
  Word right_word[Context];         // last word first
  float right_backoff[Context];     // of the last i + 1 words
  uint8_t left_size = 0;
  uint8_t right_size = 0;
  bool closed = false;  // some word follows those of the left state, so that cannot grow (KenLM's `full`)

  bool empty() const { return !left_size && !closed; }

  static LmState of_word(NgramCache& ngrams, Word word, double& score) {
    const Ngram ngram = ngrams.unigram(word);
    LmState state;
    state.left_key[0] = ngram.key;
    state.left_probability[0] = ngram.log_probability;
    state.right_word[0] = word;
    state.right_backoff[0] = ngram.backoff;
    state.left_size = ngram.has(kExtendsLeft);
    state.closed = !state.left_size;
    state.right_size = ngram.has(kExtendsRight);
    score += ngram.log_probability;
    return state;
  }

  static LmState sentence_start(NgramCache& ngrams, Word start) {
    double unscored = 0;
    LmState state = of_word(ngrams, start, unscored);
    state.left_size = 0;
    state.closed = true;
    return state;
  }

  void append(NgramCache& ngrams, Word word, double& score) { append(ngrams, of_word(ngrams, word, score), score); }

  // Put `next` after this piece, and add to `score` the change in the log probability of its first words.
  void append(NgramCache& ngrams, const LmState& next, double& score) {
    if (empty()) {
      *this = next;
      return;
    }
    const int own_words = left_size;  // all of them, unless closed
    int context = right_size;         // how many of this piece's words still matter
    for (int i = 0; i < next.left_size; ++i) {
      if (!context) {
        closed = true;
        break;
      }
      // Find the longest n-gram that ends at word i of `next`, and back off for the context that it does not reach.
      Ngram best{next.left_key[i], next.left_probability[i], 0};
      uint64_t key = best.key;
      int matched = 0;
      int next_context = 0;
      while (matched < context && best.has(kExtendsLeft)) {
        const Ngram longer = ngrams.extend(key, right_word[matched]);
        if (!longer.has(kPresent)) break;
        best = longer;
        right_backoff[matched++] = best.backoff;
        if (best.has(kExtendsRight)) next_context = matched;
      }
      double change = double(best.log_probability) - next.left_probability[i];
      for (int k = matched; k < context; ++k) change += right_backoff[k];
      score += change;
      if (!closed && matched == own_words && best.has(kExtendsLeft)) {
        left_key[left_size] = best.key;
        left_probability[left_size++] = best.log_probability;
      } else {
        closed = true;
      }
      context = next_context;
    }
    if (next.closed) {
      for (int k = 0; k < context; ++k) score += right_backoff[k];
      closed = true;
      std::memcpy(right_word, next.right_word, sizeof right_word);
      std::memcpy(right_backoff, next.right_backoff, sizeof right_backoff);
      right_size = next.right_size;
      return;
    }
    // The new right state is that of `next`, and then this piece's own. It is one loop of a fixed length, since two plain
    // ones would become calls of memmove.
    const int shift = next.right_size;
    for (int k = Context; k--;) {
      const LmState& from = k < shift ? next : *this;
      const int at = k < shift ? k : k - shift;
      right_word[k] = from.right_word[at];
      right_backoff[k] = from.right_backoff[at];
    }
    right_size = uint8_t(next.right_size + context);
  }

  // Equal for states that no context can tell apart.
  uint64_t signature() const {
    uint64_t hash = (left_size ? left_key[left_size - 1] & ~kFlags : 0) + closed;
    uint64_t factor = 1;
    // The loop's length is fixed, since its end would often be guessed wrong. The compiler works out the factors.
    for (int k = 0; k < Context; ++k) {
      factor = mix(factor) | 1;
      hash += factor * ((right_word[k] + 1ULL) * (k < right_size));
    }
    return mix(hash);
  }
};

}  // namespace mtfeat
