// The states of any model that scores each word given a fixed number of words before it.
#pragma once

#include "builtin/history/affiliations.h"

namespace mtfeat {

// A target word, with the position of the source word that it belongs to. By default it is no word at all.
struct alignas(8) AffiliatedWord {
  Word word = kNone;
  int position = -1;

  bool exists() const { return word != kNone; }
  uint64_t bits() const { return uint64_t(uint32_t(position)) << 32 | word; }
};

// A subclass only scores one word. `Length` is that of a full history, and the model has `ValueCount` values.
template <int Length, size_t ValueCount>
class WindowScorer : public Scorer {
 public:
  using Window = std::array<AffiliatedWord, Length>;
  using WordValues = std::array<float, ValueCount>;

  // The model reads `first`, which fills the history and is not scored, then the words, and then scores `last`.
  WindowScorer(size_t index, AffiliatedWord first, AffiliatedWord last) : index_(index), first_(first), last_(last) {}

  // Returns a word's values, which are then cached. `history` has the nearest word first. Where some of its words do
  // not exist, the values are provisional: they guide the search, and are taken back when the word gets more context.
  virtual WordValues score(AffiliatedWord word, Window history) = 0;

  size_t state_size() const override { return sizeof(Edges); }
  bool has_rule_values(size_t) const override { return false; }

  void estimate(const Application& application, Values& values) override {
    Window history;
    Sums sums{};
    read(
        application, {-1, -1},
        [&](AffiliatedWord word) {
          add(cached_score(word, history), sums);
          push(word, history);
        },
        [&](uint32_t) { history = {}; });
    add(sums, values);
  }

  void start(void* state) override { (new (state) Edges)->history.fill(first_); }

  void step(const Application& application, const void* const* tails, void* state, Values& values) override {
    Affiliations::FirstWords first_words{};
    for (int at = 0; at < kMaxArity && tails[at]; ++at) first_words[at] = edges(tails[at]).opening[0].position;
    Edges& piece = *new (state) Edges;
    Sums sums{};
    read(
        application, first_words, [&](AffiliatedWord word) { append(piece, word, key_of(word, piece.history), sums); },
        [&](uint32_t nonterminal) { append(piece, edges(tails[nonterminal]), sums); });
    add(sums, values);
  }

  void join(const void* left, const void* right, void* state, Values& values) override {
    Sums sums{};
    append(*new (state) Edges(edges(left)), edges(right), sums);
    add(sums, values);
  }

  void finish(const void* state, Values& values) override { add(cached_score(last_, edges(state).history), values); }

  uint64_t signature(const void* state) const override {
    return mix(hash(edges(state).opening)) + hash(edges(state).history);
  }

  double hope(const void*, double weight) const override { return std::abs(weight) * kHope; }

 private:
  static constexpr double kHope = 0.5;
  static constexpr int kCacheBits = 13;

  using Sums = std::array<double, ValueCount>;

  // A piece's two ends.
  struct Edges {
    Window opening;      // the words whose history is not yet full
    Window history;      // the last words, nearest first
    Sums provisional{};  // what the opening words have been given
  };

  struct alignas(32) Cached {  // so that none lies in two cache lines
    uint64_t key;
    WordValues values;
  };

  static const Edges& edges(const void* state) { return *static_cast<const Edges*>(state); }

  template <class From, class To>
  static void add(const From& from, To& to) {
    for (size_t at = 0; at < ValueCount; ++at) to[at] += from[at];
  }

  static void push(AffiliatedWord word, Window& history) {
    for (AffiliatedWord& each : history) std::swap(each, word);
  }

  static uint64_t hash(const Window& words) {
    uint64_t sum = 0;
    for (int at = 0; at < Length; ++at) sum += mix(words[at].bits() + (at + 1) * 0x9E3779B97F4A7C15ULL);
    return sum;
  }

  static uint64_t key_of(AffiliatedWord word, const Window& history) { return mix(word.bits()) + hash(history); }
  Cached& slot(uint64_t key) { return cache_[key >> (64 - kCacheBits)]; }

  // A sentence asks for the same few windows again and again.
  const WordValues& cached_score(AffiliatedWord word, const Window& history) {
    return cached_score(word, history, key_of(word, history));
  }

  const WordValues& cached_score(AffiliatedWord word, const Window& history, uint64_t key) {
    Cached& cached = slot(key);
    if (cached.key != key) cached = {key, score(word, history)};
    return cached.values;
  }

  // Calls on_word(word) or on_nonterminal(its number) for each symbol of the rule's target side.
  template <class OnWord, class OnNonterminal>
  void read(const Application& application, const Affiliations::FirstWords& first_words, OnWord on_word,
            OnNonterminal on_nonterminal) {
    const Slice<Symbol> target = application.target();
    const bool has_words = std::any_of(target.begin(), target.end(), [](Symbol symbol) { return symbol >= 0; });
    const int* positions = has_words ? affiliations_.of(application, first_words) : nullptr;
    for (size_t at = 0; at < target.size; ++at) {
      if (target[at] < 0) on_nonterminal(nonterminal_number(target[at]));
      else on_word(AffiliatedWord{application.words(index_)[target[at]], positions[at]});
    }
  }

  void append(Edges& piece, AffiliatedWord word, uint64_t key, Sums& sums) {
    const WordValues& values = cached_score(word, piece.history, key);
    add(values, sums);
    if (!piece.history.back().exists()) {
      add(values, piece.provisional);
      size_t earlier = 0;
      for (AffiliatedWord each : piece.history) earlier += each.exists();
      piece.opening[earlier] = word;
    }
    push(word, piece.history);
  }

  void append(Edges& piece, const Edges& next, Sums& sums) {
    if (!piece.history[0].exists()) {
      piece = next;
      return;
    }
    for (size_t at = 0; at < ValueCount; ++at) sums[at] -= next.provisional[at];
    // The opening words' slots in the cache are fetched together, so that the waits overlap.
    Window history = piece.history;
    uint64_t keys[Length];
    for (int at = 0; at < Length; ++at) {
      keys[at] = key_of(next.opening[at], history);
      __builtin_prefetch(&slot(keys[at]));
      push(next.opening[at], history);
    }
    for (int at = 0; at < Length && next.opening[at].exists(); ++at) append(piece, next.opening[at], keys[at], sums);
    if (next.history.back().exists()) piece.history = next.history;
  }

  const size_t index_;
  const AffiliatedWord first_, last_;
  Affiliations affiliations_;
  std::vector<Cached> cache_ = std::vector<Cached>(1 << kCacheBits);
};

}  // namespace mtfeat
