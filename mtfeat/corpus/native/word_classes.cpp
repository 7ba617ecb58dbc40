// The exchange algorithm, which updates the class bigrams' counts as each word moves.
#include "word_classes.h"

#include <algorithm>
#include <cmath>

namespace corpus {
namespace {

using Count = uint32_t;

// With f(n) = n log n, the log likelihood is, but for a constant,
// the sum of f over the class bigrams' counts, less twice its sum over the classes' counts.
class Exchange {
  // The left or the right context of the word that is being moved, with the class bigrams' counts in that direction.
  struct Context {
    const Neighbours& neighbours;
    std::vector<Count> bigrams;   // a row for each class of a neighbour, and a column for each of the word
    std::vector<Count> by_class;  // of the word's neighbours, the word itself aside
    std::vector<size_t> seen;     // the classes that have some
  };

 public:
  Exchange(const Neighbours& following, const Neighbours& preceding, std::vector<int64_t>& classes)
      : classes_(classes),
        size_(*std::max_element(classes.begin(), classes.end()) + 1),
        after_{following, std::vector<Count>(size_ * size_), std::vector<Count>(size_), {}},
        before_{preceding, after_.bigrams, after_.by_class, {}},
        totals_(size_),
        gains_(size_) {
    for (Count count = 1; count < kTabulated; ++count) table_[count] = count * std::log(double(count));
    for (size_t word = 0; word < classes.size(); ++word) {
      for (int64_t at = following.starts[word]; at < following.starts[word + 1]; ++at) {
        add_bigram(classes[word], classes[following.words[at]], following.counts[at]);
        totals_[classes[word]] += following.counts[at];
      }
    }
  }

  // Returns whether the word changed its class.
  bool move(size_t word) {
    gather(word, before_);
    gather(word, after_);
    const size_t old_class = classes_[word];
    count_word(old_class, -1);
    compute_gains();
    const size_t best = std::max_element(gains_.begin() + 1, gains_.end()) - gains_.begin();
    const size_t new_class = gains_[best] > gains_[old_class] + kLeastGain ? best : old_class;
    count_word(new_class, +1);
    classes_[word] = new_class;
    return new_class != old_class;
  }

 private:
  static constexpr Count kTabulated = 1 << 18;
  static constexpr double kLeastGain = 1e-6;  // so that rounding moves no word

  double f(uint64_t count) const { return count < kTabulated ? table_[count] : count * std::log(double(count)); }
  double rise(uint64_t count, uint64_t added) const { return f(count + added) - f(count); }

  void add_bigram(size_t first, size_t second, int64_t count) {
    after_.bigrams[second * size_ + first] += count;
    before_.bigrams[first * size_ + second] += count;
  }

  void gather(size_t word, Context& context) {
    for (size_t each : context.seen) context.by_class[each] = 0;
    context.seen.clear();
    word_count_ = 0;
    repeats_ = 0;
    for (int64_t at = context.neighbours.starts[word]; at < context.neighbours.starts[word + 1]; ++at) {
      const size_t neighbour = context.neighbours.words[at];
      const Count count = context.neighbours.counts[at];
      word_count_ += count;
      if (neighbour == word) {
        repeats_ = count;
        continue;
      }
      if (!context.by_class[classes_[neighbour]]) context.seen.push_back(classes_[neighbour]);
      context.by_class[classes_[neighbour]] += count;
    }
  }

  // Adds the word's counts to a class, or with a sign of -1 takes them out.
  void count_word(size_t own, int64_t sign) {
    for (size_t other : after_.seen) add_bigram(own, other, sign * after_.by_class[other]);
    for (size_t other : before_.seen) add_bigram(other, own, sign * before_.by_class[other]);
    add_bigram(own, own, sign * repeats_);
    totals_[own] += sign * word_count_;
  }

  void compute_gains() {
    for (size_t own = 0; own < size_; ++own) {
      // Both contexts add to the class's bigram with itself, and the loop below counts them as if each were alone.
      const Count with_itself = after_.bigrams[own * size_ + own];
      const uint64_t after = after_.by_class[own];
      const uint64_t before = before_.by_class[own];
      gains_[own] = rise(with_itself, after + before + repeats_) - rise(with_itself, after) - rise(with_itself, before);
      gains_[own] -= 2 * rise(totals_[own], word_count_);
    }
    for (const Context* context : {&after_, &before_}) {
      for (size_t other : context->seen) {
        const Count* row = &context->bigrams[other * size_];
        const Count added = context->by_class[other];
        for (size_t own = 0; own < size_; ++own) gains_[own] += rise(row[own], added);
      }
    }
  }

  std::vector<int64_t>& classes_;
  const size_t size_;
  Context after_, before_;
  std::vector<Count> totals_;
  std::vector<double> gains_;
  std::vector<double> table_ = std::vector<double>(kTabulated);  // of f
  Count word_count_ = 0;  // of the word that is being moved
  Count repeats_ = 0;     // of its bigram with itself
};

}  // namespace

std::vector<int64_t> exchange(const Neighbours& following, const Neighbours& preceding, std::vector<int64_t> classes, int passes) {
  Exchange state(following, preceding, classes);
  for (bool has_moved = true; has_moved && passes--;) {
    has_moved = false;
    for (size_t word = 1; word < classes.size(); ++word) has_moved |= state.move(word);
  }
  return classes;
}

}  // namespace corpus
