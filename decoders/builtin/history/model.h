// What the searches ask of a model with target history, as cdec's ff.h does. The n-gram model is one.
//
// A search builds a translation from pieces. A piece's state is all that a model must know of it to score its
// neighbours, and to correct the scores of its own words once they have their context.
#pragma once

#include <array>
#include <memory>

#include "builtin/lm/language_model.h"

namespace mtfeat {

struct Application;
class Grammar;

// A model's feature values, to which its methods add. The first should be on the scale of a log10 probability: its
// weight tells the searches how much a piece may gain from its context.
constexpr size_t kMaxValues = 8;
using Values = std::array<double, kMaxValues>;

// A piece that starts with <s> and the phrase that follows it, with a state of all the models for each. Every model in turn
// adds what it makes of them.
struct Join {
  const uint64_t* left;
  const uint64_t* right;
  double score;
  uint64_t signature = 0;  // of the joined piece

  void add_signature(uint64_t own) { signature = mix(signature + own); }
};

// One thread's use of a model, for one sentence. A state is `state_size` bytes, aligned to 8, and is copied as bytes.
// A state that a method writes overlaps none that it reads.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // With 0, the model only has `add_rule_values`.
  virtual size_t state_size() const = 0;
  // Whether `add_rule_values` adds to any of the first `count` values, which are those that a search uses.
  virtual bool has_rule_values(size_t count) const { return count > 0; }
  // Adds the values that depend on the rule alone. The application's spans may be unset.
  virtual void add_rule_values(const Application&, Values&) {}
  // Adds a guess at what `step` will add, without the tails. It only ranks rules.
  virtual void estimate(const Application& application, Values& values) = 0;
  // Lets a model work out many rules' estimates at once, and keep them. The numbers are those of the grammar's list.
  virtual void keep_estimates(const Grammar&, Slice<uint32_t>) {}

  // Writes the state of the piece that is just <s>.
  virtual void start(void* state) = 0;
  // Makes a rule's piece. `tails` has the states of its nonterminals in source order, and null for one that it lacks.
  virtual void step(const Application& application, const void* const* tails, void* state, Values& values) = 0;
  // Makes one piece of two neighbours.
  virtual void join(const void* left, const void* right, void* state, Values& values) = 0;
  // Puts </s> after a piece that starts with <s>.
  virtual void finish(const void* state, Values& values) = 0;
  // Returns a hash that is equal for states which no context can tell apart.
  virtual uint64_t signature(const void* state) const = 0;

  // Returns an optimistic guess at what a phrase gains from its context, where the first value has this weight.
  virtual double hope(const void* state, double weight) const = 0;
  // Adds to each join its weighted values and its signature. `offset` is that of the model's part of the states.
  // A model overrides this if it can do many joins more quickly than one after another.
  virtual void join_all(std::vector<Join>& joins, size_t offset, const Values& weights) {
    std::vector<uint64_t> state(state_size() / sizeof(uint64_t) + 1);
    for (Join& each : joins) {
      Values values{};
      join(each.left + offset, each.right + offset, state.data(), values);
      for (size_t at = 0; at < kMaxValues; ++at)
        if (weights[at]) each.score += weights[at] * values[at];
      each.add_signature(signature(state.data()));
    }
  }
};

// A model is shared by all threads.
class HistoryModel {
 public:
  virtual ~HistoryModel() = default;

  // Returns the model's number for a word. It is asked once for each word of a table, source words included.
  virtual Word word(View text) const = 0;
  // A hint that this word will soon be asked for.
  virtual void prefetch_word(View) const {}
  // Whether `estimate` reads the application's span. If so only the phrase search asks for it, after the rule limit.
  // In the chart search, estimating each rule at each place cost a sixth of the time and found nothing better.
  virtual bool is_span_specific() const { return false; }
  // `source` outlives the scorer. `index` is the model's place among the search's, for `Application::words`.
  virtual std::unique_ptr<Scorer> scorer(const std::vector<std::string>& source, size_t index) const = 0;
};

using HistoryModels = std::vector<const HistoryModel*>;

}  // namespace mtfeat
