// A model with no state: the sum of a value for each target word, such as a class model's log p(word | class).
#pragma once

#include <cstring>
#include <functional>

#include "builtin/history/application.h"

namespace mtfeat {

class WordValues : public HistoryModel {
 public:
  using Value = std::function<float(View word)>;

  explicit WordValues(Value value) : value_(std::move(value)) {}

  // A word's number is the bits of its value.
  Word word(View text) const override {
    const float value = value_(text);
    Word bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
  }

  std::unique_ptr<Scorer> scorer(const std::vector<std::string>&, size_t index) const override {
    return std::make_unique<Sum>(index);
  }

 private:
  class Sum final : public Scorer {
   public:
    explicit Sum(size_t index) : index_(index) {}

    void add_rule_values(const Application& application, Values& values) override {
      for (Symbol symbol : application.target()) {
        if (symbol < 0) continue;
        float value;
        std::memcpy(&value, application.words(index_) + symbol, sizeof value);
        values[0] += value;
      }
    }

    size_t state_size() const override { return 0; }
    void estimate(const Application&, Values&) override {}
    void start(void*) override {}
    void step(const Application&, const void* const*, void*, Values&) override {}
    void join(const void*, const void*, void*, Values&) override {}
    void finish(const void*, Values&) override {}
    uint64_t signature(const void*) const override { return 0; }
    double hope(const void*, double) const override { return 0; }

   private:
    const size_t index_;
  };

  const Value value_;
};

}  // namespace mtfeat
