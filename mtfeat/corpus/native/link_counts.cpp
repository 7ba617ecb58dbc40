#include "link_counts.h"

namespace corpus {

LinkCounts::LinkCounts(const std::vector<LinkCount>& pairs, size_t source_words) : starts_(source_words + 1) {
  std::vector<size_t> sizes(source_words);
  for (const LinkCount& pair : pairs) ++sizes[pair.source];
  // A bucket for each pair leaves about one in a hundred full.
  for (size_t source = 0; source < source_words; ++source) starts_[source + 1] = starts_[source] + sizes[source] + 1;
  buckets_.resize(starts_.back());
  for (const LinkCount& pair : pairs) {
    Bucket& bucket = buckets_[find(pair.source, pair.target)];
    size_t slot = 0;
    while (bucket.targets[slot] != kNoWord && bucket.targets[slot] != pair.target) ++slot;
    bucket.targets[slot] = pair.target;
    bucket.counts[slot] += pair.count;
  }
}

void LinkCounts::add(const LinkCount& pair) {
  Bucket& bucket = buckets_[find(pair.source, pair.target)];
  for (size_t slot = 0; slot < kSlots; ++slot) {
    if (bucket.targets[slot] == pair.target) bucket.counts[slot] += pair.count;
  }
}

void LinkCounts::set_to_zero() {
  for (Bucket& bucket : buckets_) bucket.counts = Counts{};
}

std::vector<LinkCount> LinkCounts::above(float least) const {
  std::vector<LinkCount> pairs;
  for (Word source = 0; source + 1 < starts_.size(); ++source) {
    for (size_t at = starts_[source]; at < starts_[source + 1]; ++at) {
      const Bucket& bucket = buckets_[at];
      for (size_t slot = 0; slot < kSlots; ++slot) {
        if (bucket.counts[slot] > least) pairs.push_back({source, bucket.targets[slot], bucket.counts[slot]});
      }
    }
  }
  return pairs;
}

}  // namespace corpus
