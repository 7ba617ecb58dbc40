// An n-gram model's view of many phrases at once, each after the start of a translation.
//
// The results are those of LmState::append, to the last bit. That follows one join through its n-grams, so it waits for
// each, and then branches on what it finds. Here all the joins look for their first n-gram together, then those that need
// a second, and so on. The waits overlap, and no branch depends on a single n-gram.
#pragma once

#include "builtin/history/model.h"
#include "builtin/lm/lm_state.h"

namespace mtfeat {

template <int Context>
class NgramJoins {
  using State = LmState<Context>;

 public:
  explicit NgramJoins(NgramCache& ngrams) : ngrams_(ngrams) {}

  // As `Scorer::join_all`.
  void join_all(std::vector<Join>& joins, size_t offset, double weight) {
    if (boundaries_.size() < joins.size()) {
      boundaries_.resize(joins.size());
      unfinished_.resize(joins.size());
      queries_.resize(joins.size());
    }
    size_t count = 0;
    for (uint32_t number = 0; number < joins.size(); ++number) {
      Boundary& boundary = boundaries_[number];
      boundary.start(typed(joins[number].left + offset), typed(joins[number].right + offset));
      unfinished_[count] = number;
      count += boundary.affects(0);
    }
    for (int word = 0; count; ++word) count = rescore_word(word, count);
    for (size_t number = 0; number < joins.size(); ++number) {
      const Boundary& boundary = boundaries_[number];
      if (weight) joins[number].score += weight * boundary.total_change();
      joins[number].add_signature(boundary.signature());
    }
  }

 private:
  // One join, as it works through the phrase's first words.
  struct Boundary {
    const State* phrase;
    double change;            // in the log probability of the words so far
    int context;              // how many of the words before the phrase still matter
    Word before[Context];     // those words, last first
    float backoffs[Context];  // of the contexts that reach each of them
    // These describe the n-grams that end at the current word, and reach further and further before the phrase.
    int matched;
    int next_context;
    float log_probabilities[Context + 1];  // by the number of words matched
    float next_backoffs[Context];

    void start(const State& left, const State& right) {
      phrase = &right;
      change = 0;
      context = left.right_size;
      std::memcpy(before, left.right_word, sizeof before);
      std::memcpy(backoffs, left.right_backoff, sizeof backoffs);
    }

    bool affects(int word) const { return (word < phrase->left_size) & (context > 0); }

    // Takes the n-gram that reaches `reach` words before the phrase. Returns whether a longer one is to be looked for.
    bool take(const Ngram& ngram, int reach) {
      const bool is_present = ngram.has(kPresent);
      matched = reach - 1 + is_present;
      next_context = std::max(next_context, reach * (is_present & ngram.has(kExtendsRight)));
      log_probabilities[reach] = ngram.log_probability;
      next_backoffs[reach - 1] = ngram.backoff;
      return is_present & ngram.has(kExtendsLeft) & (reach < context);
    }

    void finish_word() {
      change += with_backoffs(double(log_probabilities[matched]) - log_probabilities[0], matched, context);
      context = next_context;
      std::memcpy(backoffs, next_backoffs, sizeof backoffs);
    }

    double total_change() const { return with_backoffs(change, 0, context * phrase->closed); }

    double with_backoffs(double sum, int first, int last) const {
      const uint32_t chosen = (1u << last) - (1u << first);
      for (int k = 0; k < Context; ++k) sum += zero_unless(chosen >> k & 1, backoffs[k]);
      return sum;
    }

    uint64_t signature() const {
      Word words[2 * Context];
      std::memcpy(words, phrase->right_word, sizeof before);
      std::memcpy(words + phrase->right_size, before, sizeof before);
      State joined;
      joined.closed = true;
      joined.right_size = uint8_t(phrase->right_size + context * !phrase->closed);
      for (int k = 0; k < Context; ++k) joined.right_word[k] = words[k];
      return joined.signature();
    }
  };

  static const State& typed(const void* state) { return *static_cast<const State*>(state); }

  // A conditional expression would become a branch.
  static float zero_unless(uint32_t is_kept, float value) {
    uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    bits &= -is_kept;
    std::memcpy(&value, &bits, sizeof bits);
    return value;
  }

  // Gives its context to this word of each unfinished join's phrase. Returns how many joins are still unfinished.
  size_t rescore_word(int word, size_t count) {
    for (size_t at = 0; at < count; ++at) {
      Boundary& boundary = boundaries_[unfinished_[at]];
      boundary.next_context = 0;
      boundary.log_probabilities[0] = boundary.phrase->left_probability[word];
      queries_[at] = ngrams_.query(boundary.phrase->left_key[word], boundary.before[0], unfinished_[at]);
    }
    size_t asked = count;
    for (int reach = 1; asked; ++reach) asked = reach_back(reach, asked);
    size_t unfinished = 0;
    for (size_t at = 0; at < count; ++at) {
      Boundary& boundary = boundaries_[unfinished_[at]];
      boundary.finish_word();
      unfinished_[unfinished] = unfinished_[at];
      unfinished += boundary.affects(word + 1);
    }
    return unfinished;
  }

  // Answers the queries, and replaces them with those for one more word of context. Returns how many those are.
  size_t reach_back(int reach, size_t count) {
    ngrams_.answer(queries_.data(), count);
    size_t asked = 0;
    for (size_t at = 0; at < count; ++at) {
      const NgramQuery& query = queries_[at];
      const bool goes_on = boundaries_[query.asker].take(query.ngram, reach);
      queries_[asked].suffix = query.ngram.key;
      queries_[asked].asker = query.asker;
      asked += goes_on;
    }
    for (size_t at = 0; at < asked; ++at) {
      NgramQuery& query = queries_[at];
      query = ngrams_.query(query.suffix, boundaries_[query.asker].before[reach], query.asker);
    }
    return asked;
  }

  NgramCache& ngrams_;
  std::vector<Boundary> boundaries_;  // by join
  std::vector<uint32_t> unfinished_;  // the joins whose next word has a context before the phrase
  std::vector<NgramQuery> queries_;
};

}  // namespace mtfeat
