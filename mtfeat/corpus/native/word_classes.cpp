// The exchange algorithm, on any number of threads.
//
// Words are taken in small batches. The best class of each word of a batch is found at once, from the counts as they
// stand. Then the words move in turn, each only if that still makes the text more likely. Moving is work for one
// thread, so several clusterings take turns: while the words of one move, the other threads find the next one's classes.
#include "word_classes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "common/team.h"

namespace corpus {
namespace {

using Count = uint32_t;

constexpr size_t kLargestBatch = 512;
constexpr size_t kMostParts = 64;    // of a batch, since a rare word alone is too little work to hand to a thread
constexpr size_t kBatchGrowth = 16;  // a common word's move changes much for the next, so batches start small and grow

enum Side { kFollowing, kPreceding };
constexpr Side kSides[] = {kFollowing, kPreceding};
Side opposite(Side side) { return side == kFollowing ? kPreceding : kFollowing; }

// A word's neighbours by their classes, the word itself aside.
struct Profile {
  size_t word_class;
  Count count;    // of the word
  Count repeats;  // of its bigram with itself
  std::array<std::vector<Count>, 2> by_class;
  std::array<std::vector<size_t>, 2> seen;  // the classes that have some
};

// With f(n) = n log n, the log likelihood is, but for a constant,
// the sum of f over the class bigrams' counts, less twice its sum over the classes' counts.
class Exchange {
 public:
  Exchange(const Neighbours& following, const Neighbours& preceding, Classes& classes)
      : neighbours_{following, preceding},
        classes_(classes),
        class_count_(*std::max_element(classes.begin(), classes.end()) + 1),
        totals_(class_count_) {
    for (Count count = 1; count < kTabulated; ++count) table_[count] = count * std::log(double(count));
    for (Side side : kSides) {
      bigrams_[side].resize(class_count_ * class_count_);
      rises_by_one_[side].resize(class_count_ * class_count_);
    }
    for (size_t word = 0; word < classes.size(); ++word) {
      for (int64_t at = following.starts[word]; at < following.starts[word + 1]; ++at) {
        add_bigram(classes[word], classes[following.words[at]], following.counts[at]);
        totals_[classes[word]] += following.counts[at];
      }
    }
  }

  // Returns the class that suits the word best, which may be its own.
  size_t propose(size_t word, Profile& profile, std::vector<float>& gains) const {
    gather(word, profile);
    if (class_count_ < 3) return profile.word_class;  // there is only the boundary's class and the word's own
    estimate_gains(profile, gains);
    gains[profile.word_class] = -INFINITY;
    const size_t best = std::max_element(gains.begin() + 1, gains.end()) - gains.begin();
    return is_better(profile, best) ? best : profile.word_class;
  }

  // Moves a word to a class if that makes the text more likely, and tells whether it did.
  bool move(size_t word, size_t new_class, Profile& profile) {
    if (new_class == size_t(classes_[word])) return false;
    gather(word, profile);
    if (!is_better(profile, new_class)) return false;
    count_word(profile, profile.word_class, -1);
    count_word(profile, new_class, +1);
    classes_[word] = new_class;
    return true;
  }

 private:
  static constexpr Count kTabulated = 1 << 18;
  static constexpr double kLeastGain = 1e-6;  // so that rounding moves no word

  double f(uint64_t count) const { return count < kTabulated ? table_[count] : count * std::log(double(count)); }
  double rise(uint64_t count, uint64_t added) const { return f(count + added) - f(count); }

  void add_bigram(size_t first, size_t second, int64_t count) {
    const size_t by_second = second * class_count_ + first;
    const size_t by_first = first * class_count_ + second;
    const Count sum = bigrams_[kFollowing][by_second] + count;
    bigrams_[kFollowing][by_second] = sum;
    bigrams_[kPreceding][by_first] = sum;
    rises_by_one_[kFollowing][by_second] = rise(sum, 1);
    rises_by_one_[kPreceding][by_first] = rise(sum, 1);
  }

  void gather(size_t word, Profile& profile) const {
    profile.word_class = classes_[word];
    for (Side side : kSides) {
      const Neighbours& neighbours = neighbours_[side];
      std::vector<Count>& by_class = profile.by_class[side];
      by_class.assign(class_count_, 0);
      profile.seen[side].clear();
      profile.count = 0;
      profile.repeats = 0;
      for (int64_t at = neighbours.starts[word]; at < neighbours.starts[word + 1]; ++at) {
        const size_t neighbour = neighbours.words[at];
        const Count count = neighbours.counts[at];
        profile.count += count;
        if (neighbour == word) {
          profile.repeats = count;
          continue;
        }
        if (!by_class[classes_[neighbour]]) profile.seen[side].push_back(classes_[neighbour]);
        by_class[classes_[neighbour]] += count;
      }
    }
  }

  // Adds the word's counts to a class, or with a sign of -1 takes them out.
  void count_word(const Profile& word, size_t own, int64_t sign) {
    for (size_t other : word.seen[kFollowing]) add_bigram(own, other, sign * word.by_class[kFollowing][other]);
    for (size_t other : word.seen[kPreceding]) add_bigram(other, own, sign * word.by_class[kPreceding][other]);
    add_bigram(own, own, sign * word.repeats);
    totals_[own] += sign * word.count;
  }

  // Counts how often the class `other` stands on one side of the class `own`, with the word left out.
  Count count_without(const Profile& word, Side side, size_t other, size_t own) const {
    Count count = bigrams_[side][other * class_count_ + own];
    if (own == word.word_class) count -= word.by_class[side][other];
    if (other == word.word_class) count -= word.by_class[opposite(side)][own];
    if (own == word.word_class && other == own) count -= word.repeats;
    return count;
  }

  // Returns the log likelihood that the word would add to a class, after leaving its own.
  double gain(const Profile& word, size_t own) const {
    double sum = -2 * rise(totals_[own] - (own == word.word_class ? word.count : 0), word.count);
    uint64_t within_class = word.repeats;
    for (Side side : kSides) {
      within_class += word.by_class[side][own];
      for (size_t other : word.seen[side]) {
        if (other != own) sum += rise(count_without(word, side, other, own), word.by_class[side][other]);
      }
    }
    return sum + rise(count_without(word, kFollowing, own, own), within_class);
  }

  bool is_better(const Profile& word, size_t new_class) const {
    return gain(word, new_class) > gain(word, word.word_class) + kLeastGain;
  }

  // Computes `gain` in single precision for all classes but the word's own, a row of bigram counts at a time.
  void estimate_gains(const Profile& word, std::vector<float>& gains) const {
    gains.resize(class_count_);
    for (size_t own = 0; own < class_count_; ++own) {
      gains[own] = -2 * rise(totals_[own], word.count);
      const uint64_t after = word.by_class[kFollowing][own];
      const uint64_t before = word.by_class[kPreceding][own];
      if (!word.repeats && !(after && before)) continue;
      // Both sides add to the class's bigram with itself, and the loop below counts them as if each were alone.
      const Count with_itself = bigrams_[kFollowing][own * class_count_ + own];
      gains[own] += rise(with_itself, after + before + word.repeats) - rise(with_itself, after) - rise(with_itself, before);
    }
    for (Side side : kSides) {
      for (size_t other : word.seen[side]) {
        const Count added = word.by_class[side][other];
        if (other == word.word_class) {
          for (size_t own = 0; own < class_count_; ++own) gains[own] += rise(count_without(word, side, other, own), added);
        } else if (added == 1) {
          const float* const rises = &rises_by_one_[side][other * class_count_];
          for (size_t own = 0; own < class_count_; ++own) gains[own] += rises[own];
        } else {
          add_rises(&bigrams_[side][other * class_count_], added, gains.data());
        }
      }
    }
  }

  void add_rises(const Count* counts, uint64_t added, float* gains) const {
    const double* const table = table_.data();
    const size_t size = class_count_;
    for (size_t own = 0; own < size; ++own) {
      const Count count = counts[own];
      gains[own] += float(count + added < kTabulated ? table[count + added] - table[count] : rise(count, added));
    }
  }

  const std::array<Neighbours, 2> neighbours_;
  Classes& classes_;
  const size_t class_count_;
  // For each side, these have a row for each class of a neighbour, and a column for each of the word.
  std::array<std::vector<Count>, 2> bigrams_;
  std::array<std::vector<float>, 2> rises_by_one_;  // most words are rare, and add 1 to each of their bigrams
  std::vector<Count> totals_;
  std::vector<double> table_ = std::vector<double>(kTabulated);  // of f
};

// The best classes of one batch's words, in one clustering.
struct Proposals {
  Exchange* clustering = nullptr;
  size_t first_word = 0;
  std::vector<size_t> classes;

  // Finds those of one part of the batch.
  void find(size_t part, size_t parts) {
    thread_local Profile profile;
    thread_local std::vector<float> gains;
    const size_t end = classes.size() * (part + 1) / parts;
    for (size_t at = classes.size() * part / parts; at < end; ++at) {
      classes[at] = clustering->propose(first_word + at, profile, gains);
    }
  }

  // Uses them up, and returns how many words have moved.
  size_t move_words() {
    thread_local Profile profile;
    size_t moves = 0;
    for (size_t at = 0; at < classes.size(); ++at) moves += clustering->move(first_word + at, classes[at], profile);
    classes.clear();
    return moves;
  }
};

}  // namespace

void exchange(const Neighbours& following, const Neighbours& preceding, std::vector<Classes>& clusterings, int passes, size_t threads,
              const std::function<void()>& after_pass) {
  mtfeat::Team team(threads);
  std::vector<std::optional<Exchange>> states(clusterings.size());
  team.run(states.size(), [&](size_t number) { states[number].emplace(following, preceding, clusterings[number]); });
  const size_t words = following.starts.size - 1;
  for (int pass = 0; pass < passes; ++pass) {
    size_t moves = 0;
    Proposals earlier;
    size_t size = 0;  // of the batch
    for (size_t first = 1; first < words; first += size) {
      size = std::min({2 + first / kBatchGrowth, kLargestBatch, words - first});
      const size_t parts = std::min(size, kMostParts);
      for (std::optional<Exchange>& state : states) {
        if (states.size() == 1) moves += earlier.move_words();
        Proposals proposals{&*state, first, std::vector<size_t>(size)};
        team.run(1 + parts, [&](size_t job) {
          if (job == 0) moves += earlier.move_words();
          else proposals.find(job - 1, parts);
        });
        earlier = std::move(proposals);
      }
    }
    moves += earlier.move_words();
    after_pass();
    if (moves == 0) break;
  }
}

}  // namespace corpus
