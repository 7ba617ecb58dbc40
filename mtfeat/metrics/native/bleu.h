// BLEU counts, laid out as sacrebleu's: two lengths, four match counts, four totals.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "common/vocabulary.h"

namespace mtfeat {

constexpr int kOrder = 4;

// Positions in a row of counts.
constexpr int kLength = 0;
constexpr int kReferenceLength = 1;
constexpr int kMatches = 2;
constexpr int kTotals = kMatches + kOrder;
constexpr int kCounts = kTotals + kOrder;
using Sums = std::array<double, kCounts>;

inline void add(Sums& sums, const int32_t* counts, double times = 1) {
  for (int i = 0; i < kCounts; ++i) sums[i] += times * counts[i];
}

// From 0 to 1. An order without matches is smoothed as sacrebleu does by default.
inline double bleu(const Sums& sums) {
  if (sums[kMatches] <= 0 || sums[kTotals + kOrder - 1] <= 0) return 0;
  double matches = 1;
  double totals = 1;
  double smoothed = 1;
  for (int n = 0; n < kOrder; ++n) {
    if (sums[kMatches + n] > 0) {
      matches *= sums[kMatches + n];
    } else {
      smoothed /= 2;
      matches *= smoothed;
    }
    totals *= sums[kTotals + n];
  }
  const double precision = std::sqrt(std::sqrt(matches / totals));  // the geometric mean of four
  const bool is_short = sums[kLength] < sums[kReferenceLength];
  return is_short ? precision * std::exp(1 - sums[kReferenceLength] / sums[kLength]) : precision;
}

// One sentence's references, as a trie of their n-grams.
class References {
 public:
  explicit References(const std::vector<View>& texts) {
    for (View text : texts) {
      sentence_.clear();
      for (View word; !(word = take_token(text)).empty();) sentence_.push_back(int(words_.add(word)));
      lengths_.push_back(static_cast<int>(sentence_.size()));
      insert_ngrams();
    }
  }

  // Writes a hypothesis's row of counts.
  void count(View hypothesis, int32_t* counts) {
    sentence_.clear();
    for (View word; !(word = take_token(hypothesis)).empty();) sentence_.push_back(int(words_.find(word)));
    const int length = static_cast<int>(sentence_.size());
    counts[kLength] = length;
    counts[kReferenceLength] = closest_length(length);
    for (int n = 0; n < kOrder; ++n) {
      counts[kMatches + n] = 0;
      counts[kTotals + n] = std::max(length - n, 0);
    }
    seen_.assign(most_.size(), 0);
    for (int start = 0; start < length; ++start) {
      int node = 0;  // the root
      for (int n = 0; n < kOrder && start + n < length && sentence_[start + n] >= 0; ++n) {
        const auto child = children_.find(edge(node, sentence_[start + n]));
        if (child == children_.end()) break;
        node = child->second;
        ++seen_[node];
        counts[kMatches + n] += seen_[node] <= most_[node];  // matches are clipped to the references' count
      }
    }
  }

 private:
  static uint64_t edge(int node, int word) { return static_cast<uint64_t>(node) << 32 | word; }

  void insert_ngrams() {
    seen_.assign(most_.size(), 0);
    for (size_t start = 0; start < sentence_.size(); ++start) {
      int node = 0;
      for (size_t end = start; end < std::min(start + kOrder, sentence_.size()); ++end) {
        const int new_node = static_cast<int>(most_.size());
        node = children_.try_emplace(edge(node, sentence_[end]), new_node).first->second;
        most_.resize(children_.size() + 1);
        seen_.resize(most_.size());
        ++seen_[node];
        most_[node] = std::max(most_[node], seen_[node]);
      }
    }
  }

  // Of two that are equally close, the shorter.
  int closest_length(int length) const {
    return *std::min_element(lengths_.begin(), lengths_.end(), [&](int a, int b) {
      return std::make_pair(std::abs(a - length), a) < std::make_pair(std::abs(b - length), b);
    });
  }

  Vocabulary words_;  // an unknown word is kNone, which is -1 as an int
  std::unordered_map<uint64_t, int> children_;  // from an edge to its node; each node is an n-gram
  std::vector<int> most_{0};  // for each n-gram, its largest count in one reference
  std::vector<int> lengths_;  // of the references
  std::vector<int> sentence_;  // the words of the text at hand
  std::vector<int> seen_;  // for each n-gram, its count so far in that text
};

}  // namespace mtfeat
