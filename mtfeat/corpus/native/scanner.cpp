#include "scanner.h"

#include <tuple>

#include "large_vector.h"

namespace corpus {

Scanner::Scanner(const Bitext& bitext, const WordCodes& codes)
    : tokens_(bitext.source.tokens.data), codes_(codes), max_span_(bitext.max_span()),
      width_((max_span_ + kChunk - 1) / kChunk * kChunk), flags_(codes.size()), extension_of_(codes.size()) {
  flags_[WordCodes::kBoundaryCode] = kBoundaryFlag;
}

Matches Scanner::start(Slice<Position> positions) {
  positions_ = positions;
  if (windows_.size() < positions.size * width_) windows_ = large_vector<WordCodes::Code>(positions.size * width_);
  for (size_t index = 0; index < positions.size; ++index) {
    const WordCodes::Code* const ahead = codes_.from(positions[std::min(index + kPrefetchDistance, positions.size - 1)]);
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + width_ - 1);
    for (uint32_t base = 0; base < width_; base += kChunk) {
      std::memcpy(&windows_[index * width_ + base], codes_.from(positions[index]) + base, kChunk * sizeof(WordCodes::Code));
    }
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
    if (extension.after_nonterminal) flags_[code] = is_wanted;
    extension_of_[code][extension.after_nonterminal] = is_wanted ? index + 1 : 0;
  }
}

inline uint32_t Scanner::wanted_next(Occurrence occurrence) const {
  const bool is_wanted = extension_of_[window_of(occurrence)[std::min(occurrence.length(), width_ - 1)]][false] != 0;
  return uint32_t{is_wanted} << occurrence.length() & ((1u << max_span_) - 1);
}

inline uint32_t Scanner::wanted_later(Occurrence occurrence) const {
  const WordCodes::Code* const window = window_of(occurrence);
  uint32_t wanted = 0;
  uint32_t ends = 1u << max_span_;
  for (uint32_t base = 0; base < width_; base += kChunk) {
    uint32_t flags = 0;
    for (uint32_t offset = 0; offset < kChunk; ++offset) flags |= flags_[window[base + offset]] << offset;
    wanted |= flags % kBoundaryFlag << base;
    ends |= flags / kBoundaryFlag << base;
  }
  const uint32_t before_end = (ends & -ends) - 1;
  return wanted & before_end & ~1u << occurrence.length();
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
      Extension* extension = &extensions[extension_of_[window[offset]][after_nonterminal] - 1];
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
