// Passing a matrix from one thread to another, batch after batch.
//
// Before a core overwrites what another has read, it must take each cache line back. Between cores that share no cache,
// that takes several times as long as writing a copy straight to memory and reading it from there.
#pragma once

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "matrix.h"

namespace features {

class Mailbox {
 public:
  // Names the matrix whose rows will be sent. With a single thread, the receiver simply reads the original.
  void open(const Matrix& original, [[maybe_unused]] bool is_for_another_thread) {
    original_ = original;
    received_ = original;
#ifdef __SSE__
    if (!is_for_another_thread) return;
    copy_.resize(original.rows, original.columns);
    received_ = copy_;
#endif
  }

  void send([[maybe_unused]] size_t begin, [[maybe_unused]] size_t end) {
#ifdef __SSE__
    if (received_.data == original_.data) return;
    const Matrix rows = original_.slice(begin, end);
    float* const copied = copy_[begin];
    for (size_t at = 0; at < rows.size(); at += 4) _mm_stream_ps(copied + at, _mm_loadu_ps(rows.data + at));
    _mm_sfence();  // these stores are not ordered with the one that tells the receiver
#endif
  }

  void send_all(const Matrix& original, bool is_for_another_thread) {
    open(original, is_for_another_thread);
    send(0, original.rows);
  }

  // Returns the whole matrix, and fetches these rows, which must have been sent.
  const Matrix& receive(size_t begin, size_t end) const {
    if (received_.data == original_.data) return received_;
    // A processor may drop so many prefetches, but it cannot drop loads.
    for (const volatile float* line = received_[begin]; line < received_[end]; line += kLanes) (void)*line;
    return received_;
  }

  const Matrix& receive_all() const { return receive(0, received_.rows); }

 private:
  Matrix original_;
  Matrix received_;
  Buffer copy_;
};

}  // namespace features
