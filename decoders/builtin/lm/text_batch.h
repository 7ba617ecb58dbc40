// The log probabilities of many short texts at once, each without context.
//
// Scoring a text word by word waits for each n-gram, and then branches on what it finds. Here all the words look for their
// unigram together, then for their bigram, and so on. The waits overlap, and no branch depends on a single n-gram.
#pragma once

#include "builtin/lm/language_model.h"

namespace mtfeat {

class TextBatch {
 public:
  explicit TextBatch(NgramCache& ngrams) : ngrams_(ngrams) {}

  // Empties the batch, and makes room for so many words and gaps.
  void start(size_t size) {
    size_ = 0;
    word_count_ = 0;
    if (words_.size() >= size) return;
    words_.resize(size);
    texts_.resize(size);
    log_probabilities_.resize(size);
    queries_.resize(size);
  }

  // Adds the next word of a text, or a gap, which no n-gram crosses. Each text must end with a gap.
  void add(uint32_t text, Word word, bool is_gap) {
    words_[size_] = word;
    texts_[size_] = text;
    queries_[word_count_].asker = uint32_t(size_++);
    word_count_ += !is_gap;
  }

  // Adds each text's log probability to its sum.
  void score(std::vector<double>& sums) {
    positions_.resize(word_count_);
    for (size_t at = 0; at < word_count_; ++at) {
      positions_[at] = queries_[at].asker;
      queries_[at].suffix = 0;
    }
    size_t count = word_count_;
    for (uint32_t reach = 0; count; ++reach) {
      look_up(reach, count);
      count = keep_extensible(count);
    }
    for (uint32_t position : positions_) sums[texts_[position]] += log_probabilities_[position];
  }

 private:
  // Finds the n-grams that reach so many words back. One that is present gives its last word a new probability, and the
  // next word pays its back-off, unless a longer n-gram replaces that later.
  void look_up(uint32_t reach, size_t count) {
    for (size_t at = 0; at < count; ++at) {
      NgramQuery& query = queries_[at];
      query = ngrams_.query(query.suffix, words_[query.asker - reach], query.asker);
    }
    ngrams_.answer(queries_.data(), count);
    for (size_t at = count; at--;) {
      const NgramQuery& query = queries_[at];
      const double choices[] = {log_probabilities_[query.asker], query.ngram.log_probability};
      log_probabilities_[query.asker] = choices[query.ngram.has(kPresent) | !reach];
      log_probabilities_[query.asker + 1] += query.ngram.backoff;
    }
  }

  // Keeps the queries whose n-gram may be there with one more word before it, and returns how many they are.
  size_t keep_extensible(size_t count) {
    size_t kept = 0;
    uint32_t after_context = kNone;  // the position that follows the last n-gram, if that is a context
    for (size_t at = 0; at < count; ++at) {
      const uint32_t position = queries_[at].asker;
      const Ngram ngram = queries_[at].ngram;
      queries_[kept].suffix = ngram.key;
      queries_[kept].asker = position;
      kept += ngram.has(kExtendsLeft) & (position == after_context);
      after_context = position + ngram.has(kExtendsRight);
    }
    return kept;
  }

  NgramCache& ngrams_;
  size_t size_ = 0;
  size_t word_count_ = 0;
  // These three are by position, which counts the gaps too.
  std::vector<Word> words_;
  std::vector<uint32_t> texts_;
  std::vector<double> log_probabilities_;
  std::vector<uint32_t> positions_;  // of the words
  std::vector<NgramQuery> queries_;  // each asks for the word at a position
};

}  // namespace mtfeat
