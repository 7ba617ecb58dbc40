// The states of any model that scores each word given a fixed number of words before it.
#pragma once

#include "builtin/history/application.h"

namespace mtfeat {

// A target word, with the position of the source word that it belongs to.
struct AffiliatedWord {
  Word word;
  int position;
};

// A subclass only scores one word. `Length` is that of a full history, and the model has `ValueCount` values.
template <int Length, size_t ValueCount>
class WindowScorer : public Scorer {
 public:
  // The model reads `first`, which fills the history and is not scored, then the words, and then scores `last`.
  WindowScorer(size_t index, AffiliatedWord first, AffiliatedWord last) : index_(index), first_(first), last_(last) {}

  // Adds a word's values. `history` has the nearest word first. With a `size` below `Length` the values are
  // provisional: they guide the search, and are taken back when the word gets more context.
  virtual void score(AffiliatedWord word, const AffiliatedWord* history, int size, Values& values) = 0;

  size_t state_size() const override { return sizeof(Edges); }

  void estimate(const Application& application, Values& values) override {
    // A nonterminal's first word is guessed to come from its source word that is next to the rule's own words.
    Affiliations::FirstWords first_words{};
    for (uint32_t at = 0; at < application.rule.arity; ++at) {
      const Span span = application.nonterminals[at];
      first_words[at] = span.first == application.span.first ? span.second - 1 : span.first;
    }
    Edges run;
    read(application, first_words, run, values, [&](uint32_t) { run = {}; });
  }

  void start(void* state) override {
    Edges& piece = *new (state) Edges;
    std::fill_n(piece.history, Length, first_);
    piece.history_size = Length;
  }

  void step(const Application& application, const void* const* tails, void* state, Values& values) override {
    Affiliations::FirstWords first_words{};
    for (uint32_t at = 0; at < application.rule.arity; ++at) {
      const Edges& tail = edges(tails[at]);
      first_words[at] = tail.opening_size ? tail.opening[0].position : -1;
    }
    Edges& piece = *new (state) Edges;
    read(application, first_words, piece, values, [&](uint32_t at) { append(piece, edges(tails[at]), values); });
  }

  void join(const void* left, const void* right, void* state, Values& values) override {
    append(*new (state) Edges(edges(left)), edges(right), values);
  }

  void finish(const void* state, Values& values) override { score(last_, edges(state).history, Length, values); }

  uint64_t signature(const void* state) const override {
    const Edges& piece = edges(state);
    uint64_t hash = mix(1 + piece.opening_size + (piece.history_size << 8));
    auto add = [&](AffiliatedWord each) { hash = mix(hash + (uint64_t(each.word) << 32 | uint32_t(each.position))); };
    std::for_each(piece.opening, piece.opening + piece.opening_size, add);
    std::for_each(piece.history, piece.history + piece.history_size, add);
    return hash;
  }

  double hope(const void*, double weight) const override { return std::abs(weight) * kHope; }

 private:
  static constexpr double kHope = 0.5;

  // A piece's two ends.
  struct Edges {
    AffiliatedWord opening[Length];  // the words whose history is not yet full
    AffiliatedWord history[Length];  // the last words, nearest first
    std::array<double, ValueCount> provisional{};  // what the opening words have been given
    uint8_t opening_size = 0;
    uint8_t history_size = 0;
  };

  static const Edges& edges(const void* state) { return *static_cast<const Edges*>(state); }

  // Appends the rule's words to the piece, and calls on_nonterminal(its number) between them.
  template <class OnNonterminal>
  void read(const Application& application, const Affiliations::FirstWords& first_words, Edges& piece, Values& values,
            OnNonterminal on_nonterminal) {
    const Slice<Symbol> target = application.target();
    const bool has_words = target.size > application.rule.arity;
    const int* positions = has_words ? affiliations_.of(application, first_words).data() : nullptr;
    for (size_t at = 0; at < target.size; ++at) {
      if (target[at] < 0) on_nonterminal(nonterminal_number(target[at]));
      else append(piece, AffiliatedWord{application.words(index_)[target[at]], positions[at]}, values);
    }
  }

  void append(Edges& piece, AffiliatedWord word, Values& values) {
    Values own{};
    score(word, piece.history, piece.history_size, own);
    for (size_t at = 0; at < ValueCount; ++at) values[at] += own[at];
    if (piece.history_size < Length) {
      for (size_t at = 0; at < ValueCount; ++at) piece.provisional[at] += own[at];
      piece.opening[piece.opening_size++] = word;
      ++piece.history_size;
    }
    std::copy_backward(piece.history, piece.history + piece.history_size - 1, piece.history + piece.history_size);
    piece.history[0] = word;
  }

  void append(Edges& piece, const Edges& next, Values& values) {
    if (!piece.history_size) {
      piece = next;
      return;
    }
    for (size_t at = 0; at < ValueCount; ++at) values[at] -= next.provisional[at];
    for (int at = 0; at < next.opening_size; ++at) append(piece, next.opening[at], values);
    if (next.history_size == Length) std::copy_n(next.history, Length, piece.history);
  }

  const size_t index_;
  const AffiliatedWord first_, last_;
  Affiliations affiliations_;
};

}  // namespace mtfeat
