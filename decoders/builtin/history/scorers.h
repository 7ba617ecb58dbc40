// All of a search's models at once, for one sentence. A state here has each model's, one after another.
#pragma once

#include "builtin/history/application.h"

namespace mtfeat {

using State = uint64_t;  // the first of as many as the models need
using TailStates = std::array<const State*, kMaxArity>;  // of a rule's nonterminals, in source order; the rest are null

// A growing list of states. Adding one moves the others.
class States {
 public:
  explicit States(size_t width) : width_(width) {}

  State* operator[](size_t number) { return words_.data() + number * width_; }
  void clear() { size_ = 0; }
  void reserve(size_t count) { words_.reserve(count * width_); }

  // Starts fetching every model's part of a state, so that the models do not wait one after another.
  void prefetch(size_t number) {
    constexpr size_t kPerCacheLine = 64 / sizeof(State);
    for (size_t at = 0; at < width_; at += kPerCacheLine) __builtin_prefetch((*this)[number] + at);
  }

  // Returns the number of a new state, which is not yet written.
  uint32_t add() {
    if (size_ == capacity_) grow();
    return uint32_t(size_++);
  }

  // `state` must be of another list.
  uint32_t add(const State* state) {
    const uint32_t number = add();
    std::copy_n(state, width_, (*this)[number]);
    return number;
  }

 private:
  void grow() {
    capacity_ += 64;  // a state is cleared only just before it is used, and the vector doubles its memory by itself
    words_.resize(capacity_ * width_);
  }

  const size_t width_;
  size_t size_ = 0;
  size_t capacity_ = 0;
  std::vector<State> words_;
};

// The methods that score pass each model's values to a `sum`, which is one of these two.
struct WeightedSum {
  double score = 0;

  template <class Model>
  void add(const Model& model, const Values& values) {
    // The test also keeps the loop scalar: a vector load would wait for the value that was just stored.
    double sum = score;
    for (size_t at = 0; at < model.value_count; ++at)
      if (model.weights[at]) sum += model.weights[at] * values[at];
    score = sum;
  }
};

// This lists the values in order, so that they can be added again with the same rounding.
struct ValueList {
  struct Term {
    uint32_t model;
    uint32_t position;  // among the model's values
    double value;
  };

  std::vector<Term> terms;

  template <class Model>
  void add(const Model& model, const Values& values) {
    for (uint32_t at = 0; at < model.value_count; ++at)
      if (values[at]) terms.push_back({uint32_t(model.index), at, values[at]});
  }
};

class Scorers {
 public:
  struct Model {
    Scorer* scorer;
    Values weights;
    size_t value_count, index;
    size_t offset;  // of its part of a state
    bool is_span_specific;
  };

  // `source` outlives this.
  void add(const HistoryModel& model, const std::vector<double>& weights, const std::vector<std::string>& source) {
    if (weights.size() > kMaxValues) throw std::invalid_argument("a model has too many values");
    const size_t index = size();
    Scorer& scorer = *owned_.emplace_back(model.scorer(source, index));
    Model added{&scorer, {}, weights.size(), index, width_, model.is_span_specific()};
    std::copy(weights.begin(), weights.end(), added.weights.begin());
    if (scorer.has_rule_values(weights.size())) with_rule_values_.push_back(added);
    if (scorer.state_size()) {
      stateful_.push_back(added);
      (added.is_span_specific ? span_specific_ : span_free_).push_back(added);
    }
    width_ += (scorer.state_size() + sizeof(State) - 1) / sizeof(State);
    unstarted_.resize(width_);
    start_.resize(width_);
    scorer.start(start_.data() + added.offset);
  }

  size_t size() const { return owned_.size(); }
  States new_states() const { return States(width_); }
  const std::vector<Model>& stateful() const { return stateful_; }
  const std::vector<Model>& span_specific() const { return span_specific_; }
  const std::vector<Model>& span_free() const { return span_free_; }
  bool has_span_specific() const { return !span_specific_.empty(); }
  // Returns the state of the piece that is just <s>.
  const State* start() const { return start_.data(); }

  template <class Sum>
  void add_rule_values(const Application& application, Sum& sum) {
    for (const Model& model : with_rule_values_) {
      if (application.kept_estimate(model.index)) continue;
      Values values{};
      model.scorer->add_rule_values(application, values);
      sum.add(model, values);
    }
  }

  // Returns the weighted estimates of the models that are span-specific, or of those that are not.
  double estimate(const Application& application, bool span_specific) {
    WeightedSum sum;
    for (const Model& model : span_specific ? span_specific_ : span_free_) {
      if (const float kept = application.kept_estimate(model.index)) {
        if (model.weights[0]) sum.score += model.weights[0] * kept;
        continue;
      }
      Values values{};
      model.scorer->estimate(application, values);
      sum.add(model, values);
    }
    return sum.score;
  }

  // Has the models keep their estimates of these rules, and returns whether any was asked. Rules are estimated in
  // batches, so the first tells whether an earlier decode has done that.
  bool keep_estimates(const Grammar& grammar, Slice<uint32_t> listed) {
    bool has_asked = false;
    for (const Model& model : span_free_) {
      if (grammar.estimated.estimate(grammar.rules[listed[0]], model.index).load(std::memory_order_relaxed)) continue;
      model.scorer->keep_estimates(grammar, listed);
      has_asked = true;
    }
    return has_asked;
  }

  template <class Sum>
  void step(const Application& application, const TailStates& tails, State* state, Sum& sum) {
    step(stateful_, application, tails, state, sum, false, false);
  }

  // Only the given models write their parts of the state. `starts` puts <s> before the piece, and `ends` puts </s> after it.
  template <class Sum>
  void step(const std::vector<Model>& models, const Application& application, const TailStates& tails, State* state,
            Sum& sum, bool starts, bool ends) {
    each(models, sum, [&](const Model& model, Values& values) {
      const void* own_tails[kMaxArity];
      for (int at = 0; at < kMaxArity; ++at) own_tails[at] = tails[at] ? tails[at] + model.offset : nullptr;
      State* piece = (starts ? unstarted_.data() : state) + model.offset;
      model.scorer->step(application, own_tails, piece, values);
      if (starts) model.scorer->join(start() + model.offset, piece, state + model.offset, values);
      if (ends) model.scorer->finish(state + model.offset, values);
    });
  }

  template <class Sum>
  void join(const State* left, const State* right, State* state, Sum& sum) {
    each(stateful_, sum, [&](const Model& model, Values& values) {
      model.scorer->join(left + model.offset, right + model.offset, state + model.offset, values);
    });
  }

  template <class Sum>
  void finish(const State* state, Sum& sum) {
    each(stateful_, sum, [&](const Model& model, Values& values) { model.scorer->finish(state + model.offset, values); });
  }

  uint64_t signature(const State* state) const {
    uint64_t hash = 0;
    for (const Model& model : stateful_) hash = mix(hash + model.scorer->signature(state + model.offset));
    return hash;
  }

  double hope(const State* state) const {
    double gain = 0;
    for (const Model& model : stateful_) gain += model.scorer->hope(state + model.offset, model.weights[0]);
    return gain;
  }

  void join_all(std::vector<Join>& joins) {
    for (const Model& model : stateful_) model.scorer->join_all(joins, model.offset, model.weights);
  }

 private:
  template <class Sum, class Score>
  static void each(const std::vector<Model>& models, Sum& sum, Score score) {
    for (const Model& model : models) {
      Values values{};
      score(model, values);
      sum.add(model, values);
    }
  }

  std::vector<std::unique_ptr<Scorer>> owned_;
  std::vector<Model> with_rule_values_, stateful_;
  std::vector<Model> span_specific_, span_free_;  // these two divide the stateful ones
  size_t width_ = 0;
  std::vector<State> start_, unstarted_;  // the latter holds a piece until it gets its <s>
};

}  // namespace mtfeat
