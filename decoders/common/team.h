// Threads that share steps of work which last only microseconds, such as the stages of one minibatch.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <stdexcept>
#include <thread>
#include <vector>

namespace mtfeat {

// The thread that makes a team is its first member. Any free member takes the next job, so the jobs decide the result
// and the number of threads does not.
//
// Waking a thread takes longer than most jobs, so a member waits by spinning. After kPatience it naps, since the
// machine may be busy with other work. So a team should live only while there is work for it.
class Team {
 public:
  using Job = std::function<void(size_t)>;

  explicit Team(size_t threads = 1) {
    while (others_.size() + 1 < threads) others_.emplace_back([this] { serve(); });
  }

  ~Team() {
    is_dismissed_ = true;
    for (std::thread& other : others_) other.join();
  }

  // Calls job(0) to job(count - 1), and returns when all are done. They start in order, so one may wait for an earlier.
  void run(size_t count, const Job& job) {
    if (others_.empty() || count < 2) {
      for (size_t number = 0; number < count; ++number) job(number);
      return;
    }
    job_ = &job;
    first_ticket_ = issued_;
    issued_ += count - 1;
    attempt(0);  // always on this thread, whose cache is likely to hold its data
    while (take_job()) continue;
    spin_then_nap([&] { return finished_ == issued_; });
    if (has_failed_) std::rethrow_exception(failure_);
  }

  // Lets a job wait for an earlier one. If that has failed, this gives up too.
  template <class Condition>
  void wait_until(Condition condition) const {
    spin_then_nap([&] { return condition() || has_failed_; });
    if (has_failed_) throw std::runtime_error("an earlier job failed");
  }

 private:
  using Duration = std::chrono::microseconds;

  static constexpr Duration kPatience{1000};  // longer than a minibatch, since a nap in one delays the next
  static constexpr int kNapDivisor = 8;
  static constexpr Duration kLongestNap{2000};

  // A nap is a small part of the wait so far, so a member that has only just dozed off misses little work.
  template <class Condition>
  void spin_then_nap(Condition condition) const {
    if (condition()) return;
    const auto start = std::chrono::steady_clock::now();
    while (!condition()) {
      const auto waited = std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
      if (waited > kPatience) std::this_thread::sleep_for(std::min(waited / kNapDivisor, kLongestNap));
    }
  }

  void serve() {
    while (!is_dismissed_) {
      spin_then_nap([&] { return taken_ < issued_ || is_dismissed_; });
      take_job();
    }
  }

  // Does one job, if any is left.
  bool take_job() {
    size_t ticket = taken_;
    while (ticket < issued_) {
      if (!taken_.compare_exchange_weak(ticket, ticket + 1)) continue;
      attempt(ticket - first_ticket_ + 1);
      ++finished_;
      return true;
    }
    return false;
  }

  void attempt(size_t number) {
    try {
      (*job_)(number);
    } catch (...) {
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  const Job* job_ = nullptr;
  // Each job but a run's first has a ticket. They are numbered through the team's life, so a late thread takes no old one.
  size_t first_ticket_ = 0;
  std::atomic<size_t> issued_ = 0;
  std::atomic<size_t> taken_ = 0;
  std::atomic<size_t> finished_ = 0;
  std::atomic<bool> is_dismissed_ = false;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> others_;
};

}  // namespace mtfeat
