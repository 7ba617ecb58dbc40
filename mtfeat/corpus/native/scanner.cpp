// Whether a word is wanted cannot be predicted, so the stages keep or drop an item by arithmetic and not by a branch.
#include "scanner.h"

namespace corpus {

Scanner::Scanner(const Bitext& bitext, const WordCodes& codes)
    : tokens_(bitext.source.tokens.data), codes_(codes), max_span_(bitext.max_span()),
      extension_of_(bitext.source.vocabulary.size()) {
  flags_[WordCodes::kBoundaryCode] = uint64_t{1} << 32;
}

void Scanner::scan(const Matches& core, std::vector<Extension>& extensions) {
  const bool looks_further =
      std::any_of(extensions.begin(), extensions.end(), [](const Extension& each) { return each.after_nonterminal; });
  want(extensions, true);
  for (size_t begin = 0; begin < core.size(); begin += kBlock) {
    const size_t candidates = looks_further
                                  ? find_candidates(core, begin, [&](Occurrence each) { return wanted_offsets(each); })
                                  : find_candidates(core, begin, [&](Occurrence each) { return wanted_next(each); });
    hand_out(list_hits(candidates), extensions);
  }
  want(extensions, false);
}

void Scanner::want(const std::vector<Extension>& extensions, bool is_wanted) {
  for (uint32_t index = 0; index < extensions.size(); ++index) {
    const Extension& extension = extensions[index];
    flags_[codes_.of(extension.word)] = is_wanted;
    extension_of_[extension.word][extension.after_nonterminal] = is_wanted ? index + 1 : 0;
  }
}

inline uint32_t Scanner::wanted_offsets(Occurrence occurrence) const {
  const WordCodes::Code* const window = codes_.from(occurrence.start);
  uint64_t flags = 0;
  for (uint32_t base = 0; base < max_span_; base += 16) {
    uint64_t some = 0;
    for (uint32_t offset = 0; offset < 16; ++offset) some |= flags_[window[base + offset]] << offset;
    flags |= some << base;
  }
  const uint32_t ends = uint32_t(flags >> 32) | 1u << max_span_;
  const uint32_t before_end = (ends & -ends) - 1;
  return uint32_t(flags) & before_end & ~0u << occurrence.length();
}

inline uint32_t Scanner::wanted_next(Occurrence occurrence) const {
  const uint32_t offset = uint32_t(flags_[*codes_.from(occurrence.end())]) << occurrence.length();
  return offset & ((1u << max_span_) - 1);
}

template <class Offsets>
size_t Scanner::find_candidates(const Matches& core, size_t begin, Offsets offsets_of) {
  constexpr size_t kPrefetchDistance = 32;
  const size_t size = core.size();
  size_t count = 0;
  for (size_t index = begin; index < std::min(begin + kBlock, size); ++index) {
    const WordCodes::Code* const ahead = codes_.from(core[std::min(index + kPrefetchDistance, size - 1)].start);
    __builtin_prefetch(ahead);
    __builtin_prefetch(ahead + max_span_);
    const Occurrence occurrence = core[index];
    const uint32_t offsets = offsets_of(occurrence);
    candidates_[count] = {occurrence, offsets};
    count += offsets != 0;
  }
  return count;
}

size_t Scanner::list_hits(size_t candidates) {
  const Word* const common_words = codes_.common_words();
  const WordCodes::Code* const codes = codes_.from(0);
  size_t count = 0;
  size_t index = 0;
  uint32_t taken = 0;  // of this candidate's offsets
  while (index < candidates) {
    const auto [occurrence, offsets] = candidates_[index];
    const uint32_t offset = __builtin_ctz(offsets ^ taken);
    const Position at = occurrence.start + offset;
    const Word* const places[2] = {common_words + codes[at] % WordCodes::kFirstShared, tokens_ + at};
    const Word* const word = places[codes[at] >= WordCodes::kFirstShared];
    __builtin_prefetch(word);
    hits_[count++] = {{occurrence.start, occurrence.words | 1u << offset}, word, offset != occurrence.length()};
    taken |= 1u << offset;
    const uint32_t is_done = taken == offsets;
    index += is_done;
    taken &= is_done - 1;
  }
  return count;
}

void Scanner::hand_out(size_t hits, std::vector<Extension>& extensions) {
  size_t count = 0;
  for (size_t index = 0; index < hits; ++index) {
    const Hit& hit = hits_[index];
    const uint32_t extension = extension_of_[*hit.word][hit.kind];
    found_[count] = {extension, hit.longer};
    count += extension != 0;
  }
  for (size_t index = 0; index < count; ++index) {
    extensions[found_[index].first - 1].in_corpus.listed.push_back(found_[index].second);
  }
}

}  // namespace corpus
