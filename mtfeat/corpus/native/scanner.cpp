#include "scanner.h"

#include <tuple>

#include "large_vector.h"

namespace corpus {

Scanner::Scanner(const Bitext& bitext, const WordCodes& codes)
    : tokens_(bitext.source.tokens.data), codes_(codes), max_span_(bitext.max_span()),
      width_((max_span_ / kChunk + 1) * kChunk) {
  is_wanted_.fill(std::vector<uint8_t>(codes.size()));
  extension_of_.fill(std::vector<uint32_t>(codes.size()));
}

inline void Scanner::copy_window(Position at, WordCodes::Code* window) const {
  static_assert(WordCodes::kBoundaryCode == 0);
  const WordCodes::Code* const text = codes_.from(at);
  WordCodes::Code keep = UINT16_MAX;
  for (uint32_t offset = 0; offset < max_span_; ++offset) {
    window[offset] = text[offset] & keep;
    keep &= -WordCodes::Code(text[offset] != 0);
  }
}

Matches Scanner::start(Slice<Position> positions) {
  positions_ = positions;
  if (windows_.size() < positions.size * width_) windows_ = large_vector<WordCodes::Code>(positions.size * width_);
  for (size_t index = 0; index < positions.size; ++index) {
    const WordCodes::Code* const ahead = codes_.from(positions[std::min(index + kPrefetchDistance, positions.size - 1)]);
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + max_span_ - 1);
    copy_window(positions[index], &windows_[index * width_]);
  }
  return {positions.size, {}};
}

void Scanner::scan(const Matches& core, std::vector<Extension>& extensions) {
  const auto next_only = [&](Occurrence each) { return wanted_next(each); };
  const auto any_offset = [&](Occurrence each) { return wanted_next(each) | wanted_later(each); };
  const bool looks_later = extensions.back().after_nonterminal;
  want(extensions, true);
  for (size_t begin = 0; begin < core.size(); begin += kBlock) {
    hand_out(looks_later ? find_candidates(core, begin, any_offset) : find_candidates(core, begin, next_only), extensions);
  }
  want(extensions, false);
}

void Scanner::want(const std::vector<Extension>& extensions, bool is_wanted) {
  for (uint32_t index = 0; index < extensions.size(); ++index) {
    const Extension& extension = extensions[index];
    const WordCodes::Code code = codes_.of(extension.word);
    is_wanted_[extension.after_nonterminal][code] = is_wanted;
    if (is_wanted) extension_of_[extension.after_nonterminal][code] = index;
  }
}

inline uint32_t Scanner::wanted_next(Occurrence occurrence) const {
  const uint32_t offset = occurrence.length();
  return uint32_t{is_wanted_[false][window_of(occurrence)[offset]]} << offset;
}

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

// Whether an occurrence is a candidate cannot be predicted, so it is kept or dropped by arithmetic.
template <class Offsets>
Slice<Scanner::Candidate> Scanner::find_candidates(const Matches& core, size_t begin, Offsets offsets_of) {
  const size_t size = core.size();
  size_t count = 0;
  for (size_t index = begin; index < std::min(begin + kBlock, size); ++index) {
    __builtin_prefetch(window_of(core[std::min(index + kPrefetchDistance, size - 1)]));
    const Occurrence occurrence = core[index];
    const uint32_t offsets = offsets_of(occurrence);
    candidates_[count] = {occurrence, offsets};
    count += offsets != 0;
  }
  return {candidates_.data(), count};
}

void Scanner::hand_out(Slice<Candidate> candidates, std::vector<Extension>& extensions) const {
  for (const auto [occurrence, offsets] : candidates) {
    const WordCodes::Code* const window = window_of(occurrence);
    const uint32_t length = occurrence.length();
    for (uint32_t rest = offsets; rest; rest &= rest - 1) {
      const uint32_t offset = __builtin_ctz(rest);
      const bool after_nonterminal = offset != length;
      Extension* extension = &extensions[extension_of_[after_nonterminal][window[offset]]];
      if (codes_.is_shared(window[offset])) {
        extension = find(extensions, after_nonterminal, tokens_[positions_[occurrence.start] + offset]);
        if (!extension) continue;
      }
      extension->in_corpus.listed.push_back({occurrence.start, occurrence.words | (rest & -rest)});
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
