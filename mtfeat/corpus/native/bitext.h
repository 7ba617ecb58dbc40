// Parallel text with its word alignment, and its tight phrase pairs: those whose four edge words are all aligned.
// A position counts through the whole of one side's text. A word's *partners* are the positions that it is aligned to.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "text.h"

namespace corpus {

constexpr uint32_t kMaxSpan = 30;  // spans are kept as bits of a 32-bit mask

struct Alignment {
  using Point = std::pair<uint16_t, uint16_t>;  // source, target

  // Takes whole lines of "0-0 1-2". Stops at a malformed point and returns it.
  std::optional<std::string> add(std::string_view lines);
  size_t sentences() const { return starts.size() - 1; }
  // Blank lines at the end, beyond those of the text's `pairs`, stand for nothing.
  void drop_blank_after(size_t pairs) {
    while (sentences() > pairs && starts.back() == starts[sentences() - 1]) starts.pop_back();
  }

  std::vector<Point> points;  // sorted and distinct within a sentence
  std::vector<uint32_t> starts{0};
};

// An alignment point that lies outside its sentence pair.
struct BadPoint {
  size_t sentence;
  Alignment::Point point;
};

inline uint64_t extend_hash(uint64_t phrase, Word word) {
  phrase = (phrase ^ word) * 0x9e3779b97f4a7c15ull;
  return phrase ^ phrase >> 29;
}

// A phrase pair with one or two source words, for pivoting.
struct ShortPair {
  uint64_t target;  // a hash of the phrase
  Word first;
  Word second;
};

class Bitext {
 public:
  // Takes over the texts, and leaves them empty. Call `link` for all sentences before any other use.
  Bitext(Text& source, Text& target, const Alignment& alignment, uint32_t max_span);
  explicit Bitext(mtfeat::BlobReader saved) { transfer(saved); }

  // Enters the alignment of a range of sentences. Separate ranges may run at once.
  // Stops at an alignment point that lies outside its sentence.
  std::optional<BadPoint> link(const Alignment& alignment, size_t begin, size_t end);

  uint32_t max_span() const { return max_span_[0]; }
  // Bit k is set if the k + 1 source words from `at` are one side of a tight pair: no alignment point leaves the
  // pair, its four edge words are aligned, and neither side is longer than `max_span`.
  uint32_t tight(Position at) const { return words_[at].tight; }
  bool is_tight(Span span) const { return tight(span.begin) >> (span.size() - 1) & 1; }

  // The target positions that source words are aligned to. Those of each word are in rising order.
  Slice<Position> partners(Span span) const {
    const uint32_t first = words_[span.begin].first_point;
    return {partners_.data + first, words_[span.end].first_point - first};
  }
  Slice<Position> partners(Position at) const { return partners({at, at + 1}); }
  // The least target span that holds them all.
  Span project(Span span) const {
    Position low = UINT32_MAX;
    Position high = 0;
    const Slice<Position> all = partners(span);
    // Going four at a time, with the last one repeated, makes the end of the loop easier to predict.
    for (size_t first = 0; first < all.size; first += 4) {
      for (size_t step = 0; step < 4; ++step) {
        const Position partner = all[std::min(first + step, all.size - 1)];
        low = std::min(low, partner);
        high = std::max(high, partner);
      }
    }
    return {low, high + 1};
  }
  // The alignment points in a target span. A boundary counts as one.
  uint32_t target_points(Span span) const { return points_before_[span.end] - points_before_[span.begin]; }
  bool is_unaligned_target(Position at) const { return target_points({at, at + 1}) == 0; }

  // These fetch what belongs to a source position. The word leads to its partners, and they to the target.
  // Unless they are inlined, GCC drops their calls as ones without effect.
  [[gnu::always_inline]] void prefetch_word(Position at) const { __builtin_prefetch(&words_[at]); }
  [[gnu::always_inline]] void prefetch_partners(Position at) const { __builtin_prefetch(first_partner(at)); }
  [[gnu::always_inline]] void prefetch_target(Position at) const { __builtin_prefetch(&target.tokens[*first_partner(at)]); }
  [[gnu::always_inline]] void prefetch_target_points(Position at) const {
    __builtin_prefetch(&points_before_[*first_partner(at)]);
  }

  // Every tight pair whose source side has one word (`second` is kNoWord) or two.
  std::vector<ShortPair> short_pairs() const;

  // Saves the arrays, or maps them from a saved index.
  template <class Blob>
  void transfer(Blob& blob) {
    source.transfer(blob);
    target.transfer(blob);
    blob(max_span_);
    blob(words_);
    blob(partners_);
    blob(points_before_);
  }

  FinishedText source;
  FinishedText target;

 private:
  struct SourceWord {
    uint32_t tight;
    uint32_t first_point;  // in `partners_`
  };

  const Position* first_partner(Position at) const { return &partners_[words_[at].first_point]; }
  void mark_tight_pairs(size_t sentence, std::vector<Span>& projections);

  Array<uint32_t> max_span_;  // one number
  Array<SourceWord> words_;
  Array<Position> partners_;       // one more than there are, for the prefetching of an unaligned last word
  Array<uint32_t> points_before_;  // by target position: the alignment points and boundaries before it
};

}  // namespace corpus
