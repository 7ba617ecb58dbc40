// The n-gram caches of one model, which pass from sentence to sentence.
#pragma once

#include <list>
#include <mutex>

#include "builtin/lm/language_model.h"

namespace mtfeat {

// A used cache need not be cleared, and holds the model's most frequent n-grams.
class CachePool {
 public:
  // One thread's use of a cache, until this is destroyed.
  class Loan {
   public:
    explicit Loan(CachePool& pool) : pool_(pool) {
      const std::lock_guard lock(pool_.mutex_);
      if (pool_.spare_.empty()) pool_.spare_.emplace_back(pool_.model);
      own_.splice(own_.end(), pool_.spare_, pool_.spare_.begin());
    }

    Loan(const Loan&) = delete;

    ~Loan() {
      const std::lock_guard lock(pool_.mutex_);
      pool_.spare_.splice(pool_.spare_.begin(), own_);
    }

    NgramCache& cache() { return own_.front(); }

   private:
    CachePool& pool_;
    std::list<NgramCache> own_;
  };

  explicit CachePool(const LanguageModel& model) : model(model) {}

  const LanguageModel& model;

 private:
  std::mutex mutex_;
  std::list<NgramCache> spare_;
};

}  // namespace mtfeat
