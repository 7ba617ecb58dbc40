// Holds n-grams between two passes of estimation, in pages that go to a file once the memory limit is reached.
#include "spool.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

namespace mtfeat {
namespace {

constexpr size_t kSlabPages = 1 << 10;  // memory is allocated for so many pages at a time
constexpr size_t kHugePageBytes = 2 << 20;
constexpr size_t kPagesAhead = 1 << 8;  // for which there is room before they are needed
constexpr uint64_t kRowsPerBin = 1 << 15;
constexpr size_t kFewestBins = 16;  // unless there are few rows
constexpr size_t kMostBins = 1 << 12;

// `transfer` is pread or pwrite, either of which may do only part of the page.
template <class Transfer, class Byte>
void transfer_page(Transfer transfer, int file, Byte* bytes, size_t page) {
  for (size_t done = 0; done < Spool::kPageBytes;) {
    const ssize_t size = transfer(file, bytes + done, Spool::kPageBytes - done, off_t(page * Spool::kPageBytes + done));
    if (size > 0) done += size;
    else if (size == 0 || errno != EINTR) throw std::system_error(size ? errno : EIO, std::generic_category());
  }
}

}  // namespace

// Returns the number of a free page, in memory if there is one.
size_t Spool::reserve() {
  std::lock_guard lock(mutex_);
  for (std::vector<size_t>* free : {&free_in_memory_, &free_in_file_}) {
    if (free->empty()) continue;
    const size_t number = free->back();
    free->pop_back();
    return number;
  }
  return used_pages_++;
}

char* Spool::in_memory(size_t number) {
  std::lock_guard lock(mutex_);
  while (slabs_.size() <= number / kSlabPages) slabs_.emplace_back(kSlabPages * kPageBytes);
  return slabs_[number / kSlabPages].data() + number % kSlabPages * kPageBytes;
}

void Spool::make_room([[maybe_unused]] size_t pages) {
#ifdef MADV_POPULATE_WRITE
  while (true) {
    std::unique_lock lock(mutex_);
    const size_t first = ready_pages_;
    if (first >= std::min(used_pages_ + pages, memory_pages_)) return;
    ready_pages_ += kHugePageBytes / kPageBytes;
    lock.unlock();
    madvise(in_memory(first), kHugePageBytes, MADV_POPULATE_WRITE);  // if it fails, the first use gets the memory
  }
#endif
}

size_t Spool::put(const Cell* page) {
  const size_t number = reserve();
  if (number < memory_pages_) std::memcpy(in_memory(number), page, kPageBytes);
  else transfer_page(pwrite, file_, reinterpret_cast<const char*>(page), number - memory_pages_);
  return number;
}

void Spool::take(size_t number, Cell* page) {
  if (number < memory_pages_) std::memcpy(page, in_memory(number), kPageBytes);
  else transfer_page(pread, file_, reinterpret_cast<char*>(page), number - memory_pages_);
  std::lock_guard lock(mutex_);
  (number < memory_pages_ ? free_in_memory_ : free_in_file_).push_back(number);
}

size_t Spool::bins_for(uint64_t rows) const {
  // Each bin keeps its last, unfinished page in memory. Together those may take an eighth of it.
  const size_t most = std::clamp(memory_pages_ / 8, kFewestBins, kMostBins);
  return std::min<uint64_t>(rows / kRowsPerBin + 1, most);
}

// A thread that waited for fresh memory while it held a bin's lock would soon hold up all the others.
void Tape::append(const Cell* cells, size_t size) {
  if (fill_pages(cells, size)) spool_.make_room(kPagesAhead);
}

// Tells whether a page became full.
bool Tape::fill_pages(const Cell* cells, size_t size) {
  std::lock_guard lock(mutex_);
  const size_t earlier_pages = pages_.size();
  tail_.reserve(Spool::kPageCells);
  while (size) {
    const size_t part = std::min(size, Spool::kPageCells - tail_.size());
    tail_.insert(tail_.end(), cells, cells + part);
    cells += part;
    size -= part;
    if (tail_.size() == Spool::kPageCells) {
      pages_.push_back(spool_.put(tail_.data()));
      tail_.clear();
    }
  }
  return pages_.size() > earlier_pages;
}

Cells Tape::take() {
  Cells cells(pages_.size() * Spool::kPageCells + tail_.size());
  for (size_t index = 0; index < pages_.size(); ++index) spool_.take(pages_[index], &cells[index * Spool::kPageCells]);
  std::copy(tail_.begin(), tail_.end(), cells.end() - tail_.size());
  pages_ = std::vector<size_t>();
  tail_ = Cells();
  return cells;
}

Bins make_bins(Spool& spool, size_t count) {
  Bins bins;
  while (bins.size() < count) bins.emplace_back(spool);
  return bins;
}

}  // namespace mtfeat
