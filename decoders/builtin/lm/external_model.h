// A model that can only be queried, as a KenLM binary can through the kenlm package.
#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>

#include "builtin/lm/language_model.h"

namespace mtfeat {

// Back-off weights cannot be asked for. So every n-gram counts as present, with its backed-off probability
// and no back-off of its own: the scores are the same, but fewer hypotheses recombine.
class ExternalModel : public LanguageModel {
 public:
  using Knows = std::function<bool(const std::string&)>;
  // The log10 probability of the last word given the others, and the length of the n-gram that matched.
  using Score = std::function<std::pair<float, int>(const std::vector<std::string>&)>;

  ExternalModel(int order, Knows knows, Score score)
      : order_(order), knows_(std::move(knows)), score_(std::move(score)) {
    if (order < 1 || order > kMaxOrder) throw std::invalid_argument("the order is out of range");
    words_.add("<unk>");
  }

  int order() const override { return order_; }

  Word word(View text) const override {
    if (!knows_(std::string(text))) return kUnknownWord;
    std::lock_guard lock(mutex_);
    return words_.add(text);
  }

  std::unique_ptr<NgramSource> source() const override { return std::make_unique<Source>(*this); }

 private:
  class Source : public NgramSource {
   public:
    explicit Source(const ExternalModel& model) : model_(model) {}

    Ngram find(uint64_t suffix, Word word) override {
      const uint64_t key = extend_key(suffix, word);
      if (auto found = known_.find(key); found != known_.end()) return found->second.ngram;
      std::vector<std::string> words{model_.spelling(word)};
      for (uint64_t rest = suffix & ~kFlags; rest; rest = known_.at(rest).suffix)
        words.push_back(model_.spelling(known_.at(rest).word));
      const auto [log_probability, matched] = model_.score_(words);
      const int size = int(words.size());
      Ngram ngram{key | kPresent, log_probability, 0};
      if (size < model_.order_) ngram.key |= kExtendsLeft | (matched == size ? kExtendsRight : 0);
      known_[key] = {ngram, suffix & ~kFlags, word};
      return ngram;
    }

   private:
    struct Known {
      Ngram ngram;
      uint64_t suffix;
      Word word;
    };
    const ExternalModel& model_;
    std::unordered_map<uint64_t, Known> known_;
  };

  std::string spelling(Word word) const {
    std::lock_guard lock(mutex_);
    return std::string(words_[word]);
  }

  int order_;
  Knows knows_;
  Score score_;
  mutable Vocabulary words_;
  mutable std::mutex mutex_;
};

}  // namespace mtfeat
