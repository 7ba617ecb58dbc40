// Scans a pattern's occurrences in the corpus, to find those of the patterns that are one word longer.
#include "scanner.h"

#include <cstring>
#include <tuple>

namespace corpus {

Scanner::Scanner(const Bitext& bitext, const SuffixArray& suffixes, const WordCodes& codes)
    : tokens_(bitext.source.tokens.data), suffixes_(suffixes), codes_(codes),
      width_((bitext.max_span() / kChunk + 1) * kChunk) {
  std::fill_n(in_span_.begin(), bitext.max_span(), UINT16_MAX);
  is_wanted_.fill(std::vector<uint8_t>(codes.size()));
  extension_of_.fill(std::vector<uint32_t>(codes.size()));
}

Matches Scanner::start(Word word) {
  positions_ = suffixes_.find(word);
  return {positions_, 1, {}};
}

// The samples are evenly spaced, so the result depends on no seed.
void Scanner::sample(const Matches& pattern, uint32_t limit, std::vector<Occurrence>& samples) const {
  const double size = double(pattern.size());
  const double step = std::max(1.0, size / limit);
  const size_t first = samples.size();
  samples.resize(first + std::min<size_t>(pattern.size(), limit));
  Occurrence* const begin = samples.data() + first;
  Occurrence* const end = samples.data() + samples.size();
  double at = 0;
  for (Occurrence* each = begin; each != end; ++each) {
    const auto index = size_t(int64_t(at + 0.5));
    *each = pattern.length ? Occurrence{pattern.suffixes[index], (1u << pattern.length) - 1} : pattern.gapped[index];
    at += step;
  }
  if (pattern.length) return;
  // This has a loop of its own, so that its cache misses overlap.
  for (Occurrence* each = begin; each != end; ++each) each->start = starts_[each->start];
}

void Scanner::scan(const Matches& pattern, std::vector<Extension>& extensions) {
  want(extensions, true);
  if (pattern.length) {
    scan_phrase(pattern, extensions);
  } else {
    scan_gapped(pattern.gapped, extensions);
  }
  want(extensions, false);
}

void Scanner::scan_phrase(const Matches& pattern, std::vector<Extension>& extensions) {
  for (Extension& each : extensions) {
    if (each.after_nonterminal) break;
    each.in_corpus.suffixes = suffixes_.narrow(pattern.suffixes, pattern.length, each.word);
    each.in_corpus.length = pattern.length + 1;
  }
  if (!extensions.back().after_nonterminal) return;
  if (pattern.length == 1) return scan_word(extensions);

  const auto window_at = [&](const Position* suffix) {
    const uint32_t* const ranks = ranks_.get();
    return uint32_t(std::lower_bound(ranks, ranks + window_count_, uint32_t(suffix - positions_.data)) - ranks);
  };
  const uint32_t first = window_at(pattern.suffixes.begin());
  const uint32_t count = window_at(pattern.suffixes.end()) - first;
  const uint32_t words = (1u << pattern.length) - 1;
  const auto occurrence_at = [&](size_t index) { return Occurrence{Position(first + index), words}; };
  scan_windows(count, occurrence_at, [&](Occurrence each) { return wanted_later(each); }, extensions);
}

// Fetches one end of a window in the block that starts at `first_rank`. Each window takes two steps.
// The steps are spread over all the work on the block before, since a burst of them would stall.
[[gnu::always_inline]] inline void Scanner::prefetch_text(size_t first_rank, size_t step) const {
  const Position at = positions_[std::min(first_rank + step / 2, positions_.size - 1)];
  __builtin_prefetch(codes_.from(at) + step % 2 * (width_ - 1));
}

// Whatever a longer pattern wants after a nonterminal, its first word wants too. So no other window is needed again.
void Scanner::scan_word(std::vector<Extension>& extensions) {
  const size_t size = positions_.size;
  if (window_room_ < size) {
    windows_ = uninitialised_array<WordCodes::Code>(size * width_);
    ranks_ = uninitialised_array<uint32_t>(size);
    starts_ = uninitialised_array<Position>(size);
    window_room_ = size;
  }
  window_count_ = 0;
  for (size_t step = 0; step < 2 * std::min(size, kBlock); ++step) prefetch_text(0, step);
  for (size_t begin = 0; begin < size; begin += kBlock) {
    size_t count = 0;
    for (size_t rank = begin; rank < std::min(begin + kBlock, size); ++rank) {
      prefetch_text(begin + kBlock, rank - begin);
      copy_window(positions_[rank], &windows_[(window_count_ + rank - begin) * width_]);
    }
    // The block's windows are all copied before any is judged, so that no copy waits for the one before it.
    for (size_t rank = begin; rank < std::min(begin + kBlock, size); ++rank) {
      prefetch_text(begin + kBlock, kBlock + rank - begin);
      const Occurrence copied{Position(window_count_ + rank - begin), 1};
      const uint32_t offsets = wanted_later(copied);
      const size_t kept = window_count_ + count;
      for (uint32_t offset = 0; offset < width_; offset += kChunk) {
        std::memmove(&windows_[kept * width_ + offset], window_of(copied) + offset, kChunk * sizeof(WordCodes::Code));
      }
      ranks_[kept] = uint32_t(rank);
      starts_[kept] = positions_[rank];
      candidates_[count] = {{Position(kept), 1}, offsets};
      count += offsets != 0;
    }
    window_count_ += count;
    hand_out({candidates_.data(), count}, extensions);
  }
}

void Scanner::scan_gapped(const OccurrenceList& pattern, std::vector<Extension>& extensions) {
  const auto next_only = [&](Occurrence each) { return wanted_next(each); };
  const auto any_offset = [&](Occurrence each) { return wanted_next(each) | wanted_later(each); };
  for (size_t number = 0; number < pattern.pieces(); ++number) {
    const Slice<Occurrence> piece = pattern.piece(number);
    const auto occurrence_at = [&](size_t index) { return piece[index]; };
    if (extensions.back().after_nonterminal) {
      scan_windows(piece.size, occurrence_at, any_offset, extensions);
    } else {
      scan_windows(piece.size, occurrence_at, next_only, extensions);
    }
  }
}

// Whether an occurrence is a candidate cannot be predicted, so it is kept or dropped by arithmetic.
template <class OccurrenceAt, class Offsets>
void Scanner::scan_windows(size_t size, OccurrenceAt occurrence_at, Offsets offsets_of, std::vector<Extension>& extensions) {
  for (size_t index = 0; index < std::min(kPrefetchDistance, size); ++index) __builtin_prefetch(window_of(occurrence_at(index)));
  for (size_t begin = 0; begin < size; begin += kBlock) {
    size_t count = 0;
    for (size_t index = begin; index < std::min(begin + kBlock, size); ++index) {
      __builtin_prefetch(window_of(occurrence_at(std::min(index + kPrefetchDistance, size - 1))));
      const Occurrence occurrence = occurrence_at(index);
      const uint32_t offsets = offsets_of(occurrence);
      candidates_[count] = {occurrence, offsets};
      count += offsets != 0;
    }
    hand_out({candidates_.data(), count}, extensions);
  }
}

// Copies four codes at a time, and clears all from the first boundary on.
inline void Scanner::copy_window(Position at, WordCodes::Code* window) const {
  static_assert(WordCodes::kBoundaryCode == 0 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  constexpr uint64_t kLowBits = 0x0001000100010001;
  constexpr uint64_t kHighBits = kLowBits << 15;
  const WordCodes::Code* const text = codes_.from(at);
  uint64_t in_sentence = UINT64_MAX;
  for (uint32_t chunk = 0; chunk < width_; chunk += kChunk) {
    for (uint32_t quad = 0; quad < kChunk; quad += kQuad) {
      uint64_t codes;
      uint64_t in_span;
      std::memcpy(&codes, text + chunk + quad, sizeof codes);
      std::memcpy(&in_span, &in_span_[chunk + quad], sizeof in_span);
      const uint64_t boundaries = (codes - kLowBits) & ~codes & kHighBits;  // the lowest bit is in the first code of 0
      const uint64_t before_boundary = (boundaries - 1) & ~boundaries;
      codes &= in_span & in_sentence & before_boundary;
      std::memcpy(window + chunk + quad, &codes, sizeof codes);
      in_sentence &= -uint64_t(boundaries == 0);
    }
  }
}

// Marks the extensions' words as wanted, or clears the marks.
void Scanner::want(const std::vector<Extension>& extensions, bool is_wanted) {
  for (uint32_t index = 0; index < extensions.size(); ++index) {
    const Extension& extension = extensions[index];
    const WordCodes::Code code = codes_.of(extension.word);
    is_wanted_[extension.after_nonterminal][code] = is_wanted;
    if (is_wanted) extension_of_[extension.after_nonterminal][code] = index;
  }
}

// Returns the bit of the offset directly after the occurrence, if its word is wanted.
inline uint32_t Scanner::wanted_next(Occurrence occurrence) const {
  const uint32_t offset = occurrence.length();
  return uint32_t{is_wanted_[false][window_of(occurrence)[offset]]} << offset;
}

// Returns a bit for each later offset whose word is wanted after a nonterminal.
inline uint32_t Scanner::wanted_later(Occurrence occurrence) const {
  const uint8_t* const is_wanted = is_wanted_[true].data();
  const WordCodes::Code* chunk = window_of(occurrence) + width_;
  uint32_t offsets = 0;
  for (uint32_t done = 0; done < width_; done += kChunk) {
    chunk -= kChunk;
    for (uint32_t offset = kChunk; offset-- > 0;) offsets = 2 * offsets + is_wanted[chunk[offset]];
  }
  return offsets & ~1u << occurrence.length();
}

// Adds each candidate to the extensions that it matches. Rare words share codes, so those are checked in the text itself.
void Scanner::hand_out(Slice<Candidate> candidates, std::vector<Extension>& extensions) const {
  for (const auto [occurrence, offsets] : candidates) {
    const WordCodes::Code* const window = window_of(occurrence);
    const uint32_t length = occurrence.length();
    for (uint32_t rest = offsets; rest; rest &= rest - 1) {
      const uint32_t offset = __builtin_ctz(rest);
      const bool after_nonterminal = offset != length;
      Extension* extension = &extensions[extension_of_[after_nonterminal][window[offset]]];
      if (codes_.is_shared(window[offset])) {
        extension = find(extensions, after_nonterminal, tokens_[position_of(occurrence) + offset]);
        if (!extension) continue;
      }
      extension->in_corpus.gapped.push_back({occurrence.start, occurrence.words | (rest & -rest)});
    }
  }
}

Extension* Scanner::find(std::vector<Extension>& extensions, bool after_nonterminal, Word word) {
  const auto key = [](const Extension& each) { return std::tuple(each.after_nonterminal, each.word); };
  const auto wanted = std::tuple(after_nonterminal, word);
  const auto found = std::partition_point(extensions.begin(), extensions.end(), [&](const Extension& each) { return key(each) < wanted; });
  return found != extensions.end() && key(*found) == wanted ? &*found : nullptr;
}

}  // namespace corpus
