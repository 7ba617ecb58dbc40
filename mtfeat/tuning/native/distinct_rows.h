// Finds the rows of a matrix that repeat an earlier one, byte for byte.
#pragma once

#include <functional>
#include <vector>

#include "common/vocabulary.h"

namespace mtfeat {

struct DistinctRows {
  template <class Item>
  DistinctRows(const Item* items, size_t rows, size_t width) : numbers(rows) {
    auto bytes = [&](size_t row) { return View(reinterpret_cast<const char*>(items + row * width), width * sizeof(Item)); };
    size_t slot_count = 1;
    while (slot_count < 4 * rows) slot_count *= 2;
    std::vector<uint32_t> slots(slot_count, kNone);  // a hash table of the distinct rows' numbers
    for (uint32_t row = 0; row < rows; ++row) {
      size_t at = std::hash<View>()(bytes(row)) & (slot_count - 1);
      while (slots[at] != kNone && bytes(firsts[slots[at]]) != bytes(row)) at = (at + 1) & (slot_count - 1);
      if (slots[at] == kNone) {
        slots[at] = uint32_t(firsts.size());
        firsts.push_back(row);
      }
      numbers[row] = slots[at];
    }
  }

  std::vector<uint32_t> firsts;   // the row in which each distinct one first occurs, in order
  std::vector<uint32_t> numbers;  // each row's index in `firsts`
};

}  // namespace mtfeat
