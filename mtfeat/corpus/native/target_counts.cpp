// Counts the phrase pairs that each target phrase is in, which is the denominator of p(source | target).
#include "target_counts.h"

#include "large_vector.h"

namespace corpus {

SortedCounts count_all_targets(const PhrasePairs& pairs, uint32_t part, uint32_t parts) {
  std::vector<TargetPhrase> all;
  std::vector<TargetPhrase> of_sentence;
  for (size_t sentence = 0; sentence < pairs.bitext.target.sentences(); ++sentence) {
    pairs.list_target_phrases(sentence, of_sentence);
    for (const TargetPhrase& phrase : of_sentence) {
      const uint64_t own_part = (phrase.hash >> 32) * parts >> 32;
      if (own_part == part) all.push_back(phrase);
    }
  }
  std::sort(all.begin(), all.end(), [](const TargetPhrase& a, const TargetPhrase& b) { return a.hash < b.hash; });
  std::vector<uint64_t> hashes;
  std::vector<uint32_t> counts;
  for (const auto& [hash, count] : all) {
    if (hashes.empty() || hashes.back() != hash) {
      hashes.push_back(hash);
      counts.push_back(0);
    }
    counts.back() += count;
  }
  return {std::move(hashes), std::move(counts)};
}

TargetCounts::TargetCounts(size_t capacity) : size_(2 * capacity + 1), slots_(new Slot[size_]) {
  ask_for_huge_pages(slots_.get(), size_ * sizeof(Slot));
  std::uninitialized_value_construct_n(slots_.get(), size_);
}

void TargetCounts::count(const PhrasePairs& pairs, size_t begin, size_t end) {
  // Common phrases are summed here first, or threads would contend for their counts.
  constexpr size_t kRecent = 1 << 13;
  std::vector<TargetPhrase> recent(kRecent);
  std::vector<TargetPhrase> phrases;
  for (size_t sentence = begin; sentence < std::min(end, pairs.bitext.target.sentences()); ++sentence) {
    pairs.list_target_phrases(sentence, phrases);
    size_t displaced = 0;
    for (const TargetPhrase phrase : phrases) {
      // A phrase that loses its slot to another goes to the front of `phrases`, to be added to the shared counts.
      TargetPhrase& slot = recent[phrase.hash / 2 % kRecent];
      const bool is_same = slot.hash == phrase.hash;
      phrases[displaced] = slot;
      displaced += !is_same;
      slot = {phrase.hash, phrase.pairs + is_same * slot.pairs};
    }
    add_counts({phrases.data(), displaced});
  }
  add_counts(slice_of(recent));
}

void TargetCounts::add_counts(Slice<TargetPhrase> phrases) {
  for (const TargetPhrase& phrase : phrases) prefetch(phrase.hash);
  for (const TargetPhrase& phrase : phrases) {
    Slot& slot = slots_[locate(phrase.hash)];
    if (slot.hash) slot.count.fetch_add(phrase.pairs, std::memory_order_relaxed);
  }
}

bool TargetCounts::look_up(Slice<uint64_t> hashes, Slice<uint32_t> counts) {
  if (hashes.size != counts.size) return false;
  for (size_t index = 0; index < size_; ++index) {
    Slot& slot = slots_[index];
    if (!slot.hash) continue;
    const uint64_t* const found = std::lower_bound(hashes.begin(), hashes.end(), slot.hash);
    if (found == hashes.end() || *found != slot.hash) return false;
    slot.count = counts[found - hashes.begin()];
  }
  return true;
}

}  // namespace corpus
