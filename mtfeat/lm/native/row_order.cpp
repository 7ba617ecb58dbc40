// Sorts rows of 32-bit numbers (cells), such as n-grams, and returns their order without moving them.
#include "row_order.h"

#include <numeric>

namespace mtfeat {
namespace {

constexpr size_t kFewestForRadixSort = 256;
constexpr int kDigitBits = 9;
constexpr size_t kDigits = 1 << kDigitBits;

// Returns how many bits the numbers below `limit` need.
int bits_below(size_t limit) { return 64 - __builtin_clzll((limit - 1) | 1); }

// Sorts plain 64-bit items: a row's number in the low bits, and as many of its words as fit above that.
// Rows that tie are then sorted by their next words.
class RowSorter {
 public:
  RowSorter(const Cells& cells, size_t width, size_t columns, size_t cell_limit)
      : cells_(cells),
        width_(width),
        columns_(columns),
        word_bits_(bits_below(cell_limit)),
        number_bits_(bits_below(cells.size() / width + 1)) {}

  // The items hold only the rows' numbers, both before and after.
  void sort(uint64_t* items, size_t size, size_t first_column) {
    const size_t columns = std::min<size_t>((64 - number_bits_) / word_bits_, columns_ - first_column);
    for (uint64_t* item = items; item < items + size; ++item) {
      const Cell* words = &cells_[*item * width_ + first_column];
      uint64_t packed = 0;
      for (size_t column = 0; column < columns; ++column) packed = packed << word_bits_ | words[column];
      *item |= packed << number_bits_;
    }
    if (size < kFewestForRadixSort) std::sort(items, items + size);
    else radix_sort(items, size, int(columns) * word_bits_);
    // Strip the words off again, and sort each run of ties by the columns that did not fit.
    const uint64_t number_mask = (uint64_t(1) << number_bits_) - 1;
    for (size_t end = 0; end < size;) {
      const size_t begin = end;
      const uint64_t packed = items[begin] >> number_bits_;
      while (end < size && items[end] >> number_bits_ == packed) items[end++] &= number_mask;
      if (end - begin > 1 && first_column + columns < columns_) sort(items + begin, end - begin, first_column + columns);
    }
  }

 private:
  void radix_sort(uint64_t* items, size_t size, int bits) {
    if (spare_.size() < size) spare_.resize(size);
    uint64_t* from = items;
    uint64_t* to = spare_.data();
    for (int shift = number_bits_; shift < number_bits_ + bits; shift += kDigitBits) {
      uint32_t starts[kDigits + 1] = {};
      for (size_t index = 0; index < size; ++index) ++starts[(from[index] >> shift) % kDigits + 1];
      std::partial_sum(starts, starts + kDigits, starts);
      for (size_t index = 0; index < size; ++index) to[starts[(from[index] >> shift) % kDigits]++] = from[index];
      std::swap(from, to);
    }
    if (from != items) std::copy_n(from, size, items);
  }

  const Cells& cells_;
  const size_t width_;
  const size_t columns_;
  const int word_bits_;
  const int number_bits_;
  std::vector<uint64_t> spare_;
};

}  // namespace

std::vector<uint64_t> row_order(const Cells& cells, size_t width, size_t columns, size_t cell_limit) {
  std::vector<uint64_t> numbers(cells.size() / width);
  std::iota(numbers.begin(), numbers.end(), 0);
  RowSorter(cells, width, columns, cell_limit).sort(numbers.data(), numbers.size(), 0);
  return numbers;
}

}  // namespace mtfeat
