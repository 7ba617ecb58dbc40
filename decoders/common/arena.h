// Memory for many small arrays that are all freed at once.
#pragma once

#include <algorithm>
#include <memory>

#include "common/blob.h"

namespace mtfeat {

class Arena {
 public:
  // The room lasts as long as the arena, even if that is moved. No destructor is called.
  template <class Item>
  Item* allocate(size_t count) {
    static_assert(alignof(Item) <= sizeof(Cell));
    const size_t cells = (count * sizeof(Item) + sizeof(Cell) - 1) / sizeof(Cell);
    if (cells > room_) add_block(cells);
    Item* const first = reinterpret_cast<Item*>(next_);
    next_ += cells;
    room_ -= cells;
    return first;
  }

  template <class Item>
  Slice<Item> copy(Slice<Item> items) {
    static_assert(std::is_trivially_destructible_v<Item>);
    Item* const first = allocate<Item>(items.size);
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size};
  }

 private:
  struct alignas(8) Cell {
    unsigned char bytes[8];
  };
  static constexpr size_t kBlockCells = 1 << 13;

  void add_block(size_t least_cells) {
    room_ = std::max(least_cells, kBlockCells);
    next_ = blocks_.emplace_back(std::unique_ptr<Cell[]>(new Cell[room_])).get();
  }

  std::vector<std::unique_ptr<Cell[]>> blocks_;
  Cell* next_ = nullptr;
  size_t room_ = 0;
};

// Lets a std::vector grow in an arena.
template <class Item>
struct ArenaAllocator {
  using value_type = Item;

  Item* allocate(size_t count) { return arena->allocate<Item>(count); }
  void deallocate(Item*, size_t) {}
  bool operator==(const ArenaAllocator& other) const { return arena == other.arena; }
  bool operator!=(const ArenaAllocator& other) const { return arena != other.arena; }

  Arena* arena;
};

}  // namespace mtfeat
