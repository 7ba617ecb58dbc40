// A binary heap with the greatest item on top.
#pragma once

#include <cstddef>
#include <vector>

namespace mtfeat {

// It moves items as libstdc++'s heap does, and so settles ties alike with any compiler. It is quicker than that one
// because it chooses between two children without a branch, which the processor would guess wrong half of the time.
template <class Item, class Allocator = std::allocator<Item>>
class Heap {
 public:
  explicit Heap(const Allocator& allocator = {}) : items_(allocator) {}

  bool empty() const { return items_.empty(); }
  size_t size() const { return items_.size(); }
  const Item& top() const { return items_[0]; }
  void clear() { items_.clear(); }
  void reserve(size_t count) { items_.reserve(count); }

  void push(Item item) {
    items_.emplace_back();
    sift_up(items_.size() - 1, item);
  }

  // The hole at the top sinks to the bottom, and the last item rises from there.
  Item pop() {
    Item* const items = items_.data();
    const size_t last = items_.size() - 1;
    const Item top = items[0];
    size_t hole = 0;
    for (size_t child = 2; child < last; child = 2 * hole + 2) {
      child -= items[child] < items[child - 1];
      items[hole] = items[child];
      hole = child;
    }
    if (const size_t only_child = 2 * hole + 1; only_child < last) {
      items[hole] = items[only_child];
      hole = only_child;
    }
    sift_up(hole, items[last]);
    items_.pop_back();
    return top;
  }

 private:
  void sift_up(size_t hole, Item item) {
    Item* const items = items_.data();
    for (; hole && items[(hole - 1) / 2] < item; hole = (hole - 1) / 2) items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
  }

  std::vector<Item, Allocator> items_;
};

}  // namespace mtfeat
