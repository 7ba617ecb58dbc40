// Storage for n-grams between two passes of estimating a language model: in memory up to a limit, and past that in a file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "builtin/lm/zeroed_memory.h"
#include "memory_budget.h"

namespace mtfeat {

using Cell = uint32_t;  // a word, a count, or part of a larger value
using Cells = std::vector<Cell>;

// Keeps pages of cells until they are taken back. All threads share it.
class Spool {
 public:
  static constexpr size_t kPageCells = 1 << 12;
  static constexpr size_t kPageBytes = kPageCells * sizeof(Cell);

  // Half of the memory holds pages, and half is for work on the bins.
  // `file` is the descriptor of an empty file. A failure to use it is a std::system_error.
  Spool(size_t memory_bytes, int file)
      : working_memory(memory_bytes / 2), memory_pages_(memory_bytes / 2 / kPageBytes), file_(file) {}

  // Stores a page, and returns the number by which `take` gets it back.
  size_t put(const Cell* page);
  void take(size_t number, Cell* page);

  // Gets the memory for so many more pages from the system. That is slow, so call it with no lock held.
  void make_room(size_t pages);

  // Returns how many bins to sort some rows into. Small bins fit the processor's cache, but each holds back a page.
  size_t bins_for(uint64_t rows) const;

  MemoryBudget working_memory;

 private:
  size_t reserve();
  char* in_memory(size_t number);

  const size_t memory_pages_;  // the pages with higher numbers are in the file
  const int file_;
  std::mutex mutex_;
  std::deque<ZeroedMemory> slabs_;
  size_t used_pages_ = 0;
  size_t ready_pages_ = 0;  // whose memory `make_room` has asked for
  std::vector<size_t> free_in_memory_;
  std::vector<size_t> free_in_file_;
};

// A sequence of cells that is appended to, and then taken as a whole.
class Tape {
 public:
  explicit Tape(Spool& spool) : spool_(spool) {}

  void append(const Cell* cells, size_t size);
  Cells take();

  // Waits for the memory to work on the cells, which is `bytes_per_row` for each `width` of them.
  MemoryBudget::Claim claim_memory(size_t width, size_t bytes_per_row) const {
    return {spool_.working_memory, (pages_.size() * Spool::kPageCells + tail_.size()) / width * bytes_per_row};
  }

 private:
  bool fill_pages(const Cell* cells, size_t size);

  Spool& spool_;
  std::mutex mutex_;
  std::vector<size_t> pages_;
  Cells tail_;  // less than a page
};

// Tapes to which several threads append rows of cells. The rows of a bin are in no fixed order.
using Bins = std::deque<Tape>;

Bins make_bins(Spool& spool, size_t count);

// Collects one thread's rows, so that it seldom takes a bin's lock.
class BinWriter {
 public:
  explicit BinWriter(Bins& bins) : bins_(bins), buffers_(new Cell[bins.size() * kBufferCells]), sizes_(bins.size()) {}

  // Returns the place for a row, which must be filled before the next call.
  Cell* add_row(size_t bin, size_t width) {
    if (sizes_[bin] + width > kBufferCells) flush(bin);
    sizes_[bin] += width;
    return &buffers_[bin * kBufferCells] + sizes_[bin] - width;
  }

  void flush_all() {
    for (size_t bin = 0; bin < bins_.size(); ++bin) flush(bin);
  }

 private:
  static constexpr size_t kBufferCells = 256;

  void flush(size_t bin) {
    if (sizes_[bin]) bins_[bin].append(&buffers_[bin * kBufferCells], sizes_[bin]);
    sizes_[bin] = 0;
  }

  Bins& bins_;
  std::unique_ptr<Cell[]> buffers_;  // not zeroed, since each task makes a writer
  std::vector<uint32_t> sizes_;
};

}  // namespace mtfeat
