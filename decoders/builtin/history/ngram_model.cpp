// The scorers of n-gram models, over words or over tokens that are made from them.
#include "builtin/history/ngram_model.h"

#include <numeric>

#include "builtin/history/application.h"
#include "builtin/key_table.h"
#include "builtin/lm/lm_state.h"
#include "builtin/lm/text_batch.h"
#include "builtin/phrase/ngram_joins.h"

namespace mtfeat {
namespace {

enum { kLogProbability, kUnknownTokens };

// These two make, for a rule application, a function from an index in its target side to the token there.
struct WordTokens {
  size_t index;

  auto of(const Application& application) const {
    return [words = application.words(index), target = application.target().data](size_t at) { return words[target[at]]; };
  }
};

class BilingualTokens {
 public:
  explicit BilingualTokens(const BilingualModel& model) : model_(model) {}

  auto of(const Application& application) {
    uint32_t& first = first_tokens_[mix(reinterpret_cast<uintptr_t>(&application.rule))];
    if (first == kNone) {
      first = uint32_t(tokens_.size());
      for (size_t at = 0; at < application.target().size; ++at) tokens_.push_back(token(application, at));
    }
    return [tokens = tokens_.data() + first](size_t at) { return tokens[at]; };
  }

 private:
  Word token(const Application& application, size_t at) {
    const Symbol symbol = application.target()[at];
    if (symbol < 0) return kUnknownWord;
    const Vocabulary& words = application.grammar.table.words;
    application.find_aligned(at, indices_);
    aligned_.clear();
    for (int index : indices_) aligned_.push_back(words[application.source()[index]]);
    return model_.token(words[symbol], aligned_);
  }

  const BilingualModel& model_;
  KeyTable first_tokens_;  // by rule
  std::vector<Word> tokens_;
  std::vector<int> indices_;
  std::vector<View> aligned_;
};

template <int Context, class Tokens>
class NgramScorer final : public Scorer {
  using State = LmState<Context>;

 public:
  NgramScorer(CachePool& caches, Tokens tokens, size_t index)
      : loan_(caches),
        ngrams_(loan_.cache()),
        joins_(ngrams_),
        batch_(ngrams_),
        tokens_(std::move(tokens)),
        index_(index),
        start_(caches.model.word("<s>")),
        end_(caches.model.word("</s>")) {}

  size_t state_size() const override { return sizeof(State); }

  bool has_rule_values(size_t count) const override { return count > kUnknownTokens; }

  void add_rule_values(const Application& application, Values& values) override {
    values[kUnknownTokens] += unknown_tokens(application);
  }

  void estimate(const Application& application, Values& values) override {
    const float log_probability = score_runs(application);
    if (!unknown_tokens(application)) application.keep_estimate(index_, log_probability);
    values[kLogProbability] += log_probability;
  }

  void keep_estimates(const Grammar& grammar, Slice<uint32_t> listed) override {
    batched_.clear();
    size_t symbols = 0;
    for (uint32_t index : listed) {
      const Application application{grammar, grammar.rules[index]};
      const bool has_markers = application.target().size < application.rule.target_size;
      if (has_markers || application.kept_estimate(index_)) continue;
      __builtin_prefetch(application.target().data);
      batched_.push_back({&application.rule, false});
      symbols += application.target().size;
    }
    batch_.start(symbols + batched_.size());
    for (uint32_t number = 0; number < batched_.size(); ++number) add_to_batch(grammar, number);
    sums_.assign(batched_.size(), 0);
    batch_.score(sums_);
    for (size_t number = 0; number < batched_.size(); ++number)
      if (const Batched& each = batched_[number]; !each.has_unknown_token)
        Application{grammar, *each.rule}.keep_estimate(index_, float(sums_[number]));
  }

  void start(void* state) override { new (state) State(State::sentence_start(ngrams_, start_)); }

  void step(const Application& application, const void* const* tails, void* state, Values& values) override {
    const Slice<Symbol> target = application.target();
    State& piece = *new (state) State;
    double change = 0;
    for (size_t at = 0; at < target.size;) {
      const State* next;
      if (target[at] < 0) {
        next = &typed(tails[nonterminal_number(target[at])]);
        ++at;
      } else {
        const Run& run = run_at(application, at);
        next = &run.state;
        change += run.log_probability;
        at += run.size;
      }
      piece.append(ngrams_, *next, change);
    }
    values[kLogProbability] += change;
  }

  void join(const void* left, const void* right, void* state, Values& values) override {
    (new (state) State(typed(left)))->append(ngrams_, typed(right), values[kLogProbability]);
  }

  void finish(const void* state, Values& values) override {
    State(typed(state)).append(ngrams_, end_, values[kLogProbability]);
  }

  uint64_t signature(const void* state) const override { return typed(state).signature(); }

  double hope(const void* state, double weight) const override {
    const State& piece = typed(state);
    const double charged = -std::accumulate(piece.left_probability, piece.left_probability + piece.left_size, 0.0);
    return weight * (weight < 0 ? -kBackoff : kShareRegained * charged);
  }

  void join_all(std::vector<Join>& joins, size_t offset, const Values& weights) override {
    joins_.join_all(joins, offset, weights[kLogProbability]);
  }

 private:
  // Of what a phrase's first words were charged, the share that a good context gives back. The rarer a word, the
  // more it has to gain. Under a negative weight the gain is that of backing off, in log10 probability.
  static constexpr double kShareRegained = 0.5, kBackoff = 2;

  static constexpr int kRunBits = 9;

  // Neighbouring words of a rule's target side, scored without context.
  struct Run {
    const Symbol* first = nullptr;
    size_t size;
    double log_probability;
    State state;
  };

  struct Batched {
    const Rule* rule;
    bool has_unknown_token;
  };

  void add_to_batch(const Grammar& grammar, uint32_t number) {
    const Application application{grammar, *batched_[number].rule};
    const Slice<Symbol> target = application.target();
    const auto token = tokens_.of(application);
    bool has_unknown_token = false;
    for (size_t at = 0; at < target.size; ++at) {
      const bool is_nonterminal = target[at] < 0;
      const Word word = is_nonterminal ? start_ : token(at);
      has_unknown_token |= word == kUnknownWord;
      batch_.add(number, word, is_nonterminal);
    }
    batch_.add(number, start_, true);
    batched_[number].has_unknown_token = has_unknown_token;
  }

  // A rule is tried with many tails in a short time, so the latest runs are kept.
  const Run& run_at(const Application& application, size_t at) {
    const Symbol* const first = application.target().data + at;
    Run& run = runs_[reinterpret_cast<uintptr_t>(first) * 0x9E3779B97F4A7C15ULL >> (64 - kRunBits)];
    if (run.first != first) score_run(application, at, run);
    return run;
  }

  void score_run(const Application& application, size_t first, Run& run) {
    const Slice<Symbol> target = application.target();
    const auto token = tokens_.of(application);
    double log_probability = 0;
    run.state = State::of_word(ngrams_, token(first), log_probability);
    size_t at = first + 1;
    for (; at < target.size && target[at] >= 0; ++at) run.state.append(ngrams_, token(at), log_probability);
    run.first = target.data + first;
    run.size = at - first;
    run.log_probability = log_probability;
  }

  static const State& typed(const void* state) { return *static_cast<const State*>(state); }

  int unknown_tokens(const Application& application) {
    const Slice<Symbol> target = application.target();
    const auto token = tokens_.of(application);
    int count = 0;
    for (size_t at = 0; at < target.size; ++at) count += target[at] >= 0 && token(at) == kUnknownWord;
    return count;
  }

  // Returns the log probability of the target's words, each run of them without context. Its markers count.
  float score_runs(const Application& application) {
    const Slice<Symbol> target = application.target();
    const auto token = tokens_.of(application);
    State run;
    double log_probability = 0;
    const Slice<Symbol> marked = application.grammar.table.target(application.rule);
    if (marked.begin() < target.begin()) run.append(ngrams_, start_, log_probability);
    for (size_t at = 0; at < target.size; ++at) {
      if (target[at] < 0) run = {};
      else run.append(ngrams_, token(at), log_probability);
    }
    if (application.grammar.settings.has_markers && target.end() < marked.end()) run.append(ngrams_, end_, log_probability);
    return float(log_probability);
  }

  CachePool::Loan loan_;
  NgramCache& ngrams_;
  NgramJoins<Context> joins_;
  TextBatch batch_;
  std::vector<Batched> batched_;  // the rules whose targets are its texts
  std::vector<double> sums_;      // their log probabilities
  Tokens tokens_;
  const size_t index_;
  const Word start_, end_;
  std::vector<Run> runs_ = std::vector<Run>(1 << kRunBits);
};

// Smaller states are quicker to copy. Up to 4-grams, one fits a cache line.
template <class Tokens>
std::unique_ptr<Scorer> ngram_scorer(CachePool& caches, Tokens tokens, size_t index) {
  if (caches.model.order() <= 4) return std::make_unique<NgramScorer<3, Tokens>>(caches, std::move(tokens), index);
  if (caches.model.order() <= 6) return std::make_unique<NgramScorer<5, Tokens>>(caches, std::move(tokens), index);
  return std::make_unique<NgramScorer<kLongestContext, Tokens>>(caches, std::move(tokens), index);
}

}  // namespace

std::unique_ptr<Scorer> NgramModel::scorer(const std::vector<std::string>&, size_t index) const {
  return ngram_scorer(caches_, WordTokens{index}, index);
}

std::unique_ptr<Scorer> BilingualModel::scorer(const std::vector<std::string>&, size_t index) const {
  return ngram_scorer(caches_, BilingualTokens(*this), index);
}

Word BilingualModel::token(View word, const std::vector<View>& aligned) const {
  uint64_t key = hash_text(word);
  for (View source : aligned) key = mix(key) + hash_text(source);
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  lock.unlock();  // the function may wait for Python's lock
  const Word token = tokens_.word(token_(word, aligned));
  lock.lock();
  return known_[key] = token;
}

}  // namespace mtfeat
