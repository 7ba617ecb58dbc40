// Parallel text with its word alignment, and its tight phrase pairs.
#pragma once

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

struct Span {
  Position begin, end;
};

struct BadPoint {
  size_t sentence;
  Alignment::Point point;
};

inline uint64_t extend_hash(uint64_t phrase, Word word) {
  phrase = (phrase ^ word) * 0x9e3779b97f4a7c15ull;
  return phrase ^ phrase >> 29;
}

struct ShortPair {
  uint64_t target;  // a hash of the phrase
  Word first, second;
};

class Bitext {
 public:
  Bitext(const Text& source, const Text& target, const Alignment& alignment, uint32_t max_span);

  // Must run on all sentences before any other use; separate ranges may run at once.
  // Stops at an alignment point that lies outside its sentence.
  std::optional<BadPoint> index(size_t begin, size_t end);

  // Bit k is set if the k + 1 source words from `at` are one side of a tight pair: no alignment point leaves the
  // pair, its four edge words are aligned, and neither side is longer than `max_span`.
  uint32_t tight(Position at) const { return words_[at].tight; }
  bool is_tight(Span span) const { return tight(span.begin) >> (span.end - span.begin - 1) & 1; }
  // The target positions aligned to a source position, ascending.
  const Position* partners_begin(Position at) const { return partners_.data() + words_[at].first_point; }
  const Position* partners_end(Position at) const { return partners_begin(at + 1); }
  Span project(Span span) const;
  void prefetch(Position at) const { __builtin_prefetch(&words_[at]); }
  // Every tight pair whose source side has one word (`second` is kNoWord) or two.
  std::vector<ShortPair> short_pairs() const;

  const Text& source;
  const Text& target;
  const Alignment& alignment;
  const uint32_t max_span;

 private:
  struct SourceWord {
    uint32_t tight, first_point;
  };

  void mark_tight_pairs(size_t sentence, const std::vector<uint32_t>& points_before);

  std::vector<SourceWord> words_;
  std::vector<Position> partners_;
};

}  // namespace corpus
