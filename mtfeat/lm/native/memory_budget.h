// Memory that threads take turns to use, so that more threads do not need more of it.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace mtfeat {

class MemoryBudget {
 public:
  explicit MemoryBudget(size_t bytes) : bytes_(bytes) {}

  // Holds part of the budget while it exists. One that is larger than the whole waits until it is alone.
  class Claim {
   public:
    Claim(MemoryBudget& budget, size_t bytes) : budget_(budget), bytes_(bytes) {
      std::unique_lock lock(budget.mutex_);
      budget.released_.wait(lock, [&] { return budget.claimed_ == 0 || budget.claimed_ + bytes <= budget.bytes_; });
      budget.claimed_ += bytes;
    }
    Claim(const Claim&) = delete;

    ~Claim() {
      std::lock_guard lock(budget_.mutex_);
      budget_.claimed_ -= bytes_;
      budget_.released_.notify_all();
    }

   private:
    MemoryBudget& budget_;
    const size_t bytes_;
  };

 private:
  const size_t bytes_;
  size_t claimed_ = 0;
  std::mutex mutex_;
  std::condition_variable released_;
};

}  // namespace mtfeat
