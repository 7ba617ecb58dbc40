// N-gram models as models with target history: over the target's words, or over tokens that are made from them.
//
// They have two values: the log10 probability, and the number of tokens that the language model does not know.
#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>

#include "builtin/history/model.h"
#include "builtin/lm/cache_pool.h"

namespace mtfeat {

// Each word is one token, whatever rule it is in.
class NgramModel : public HistoryModel {
 public:
  using Token = std::function<std::string(View word)>;

  // Without a function, a word is its own token.
  explicit NgramModel(const LanguageModel& tokens, Token token = {})
      : tokens_(tokens), token_(std::move(token)), caches_(tokens) {}

  Word word(View text) const override { return token_ ? tokens_.word(token_(text)) : tokens_.word(text); }
  void prefetch_word(View text) const override {
    if (!token_) tokens_.prefetch_word(text);
  }
  std::unique_ptr<Scorer> scorer(const std::vector<std::string>& source, size_t index) const override;

 private:
  const LanguageModel& tokens_;
  const Token token_;
  mutable CachePool caches_;
};

// A word's token also depends on the source words that its rule aligns to it (Niehues et al. 2011).
class BilingualModel : public HistoryModel {
 public:
  using Token = std::function<std::string(View word, const std::vector<View>& aligned)>;

  BilingualModel(const LanguageModel& tokens, Token token) : tokens_(tokens), token_(std::move(token)), caches_(tokens) {}

  Word word(View) const override { return kUnknownWord; }
  std::unique_ptr<Scorer> scorer(const std::vector<std::string>& source, size_t index) const override;
  // The function is asked once for each pairing.
  Word token(View word, const std::vector<View>& aligned) const;

 private:
  const LanguageModel& tokens_;
  const Token token_;
  mutable CachePool caches_;
  mutable std::unordered_map<uint64_t, Word> known_;  // by a hash of the words
  mutable std::mutex mutex_;
};

}  // namespace mtfeat
