// The forward-backward algorithm for one sentence pair under the alignment HMM (Vogel, Ney and Tillmann 1996).
#pragma once

#include <cstddef>
#include <vector>

namespace corpus {

// Rows are padded with zeros to whole blocks, so that the compiler can keep a block's sums in vector registers.
class Matrix {
 public:
  static constexpr size_t kBlock = 16;

  // Sets the shape, and every value to zero.
  void reset(size_t rows, size_t columns) {
    rows_ = rows;
    columns_ = columns;
    stride_ = (columns + kBlock - 1) / kBlock * kBlock;
    values_.assign(rows * stride_, 0);
  }
  size_t rows() const { return rows_; }
  size_t columns() const { return columns_; }
  size_t stride() const { return stride_; }
  float row_sum(size_t row) const;
  float* operator[](size_t row) { return values_.data() + row * stride_; }
  const float* operator[](size_t row) const { return values_.data() + row * stride_; }

 private:
  size_t rows_ = 0;
  size_t columns_ = 0;
  size_t stride_ = 0;
  std::vector<float> values_;
};

// The given words have the positions 1 to I, and a path starts at 0. Each generated word either jumps to a given
// word or is unaligned, and then the path stays where it is (Och and Ney 2003). The last jump is to the end.
//
// Column 0 of each matrix is the choice of no given word: a word's being unaligned, or the jump to the end.
struct ForwardBackward {
  // Fills `posteriors` from `emissions` and `transitions`.
  void run();
  // Fills `expected_transitions`, after `run`.
  void count_transitions();

  Matrix emissions;    // [generated word][position]; column 0 includes the prior of being unaligned
  Matrix transitions;  // [from][to]

  Matrix posteriors;            // like `emissions`: the probability of each link, given both sentences
  Matrix expected_transitions;  // like `transitions`: how often each is taken

 private:
  void forward();
  void backward();

  Matrix reached_;     // [words generated][position]: the forward probabilities, each row scaled to sum to 1
  Matrix remaining_;   // [words generated][position]: the backward probabilities, scaled to match
  Matrix arrivals_;    // [generated word][position]: the probability of the word and all that follows it
  Matrix transposed_;  // of `transitions`
  std::vector<float> scales_;  // by generated word, and then for the end
};

}  // namespace corpus
