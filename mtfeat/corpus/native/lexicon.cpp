#include "lexicon.h"

#include <algorithm>
#include <cmath>

namespace corpus {

float Lexicon::cost(uint64_t count, uint64_t total) {
  return count ? static_cast<float>(std::log10(static_cast<double>(total) / count)) : kNeverSeen;
}

// An unaligned word counts as aligned once to NULL.
Lexicon::Lexicon(const Bitext& bitext)
    : bitext_(bitext), rows_(bitext.source.vocabulary.size()), source_totals_(rows_.size()),
      target_totals_(bitext.target.vocabulary.size()), source_nulls_(rows_.size()), target_nulls_(target_totals_.size()),
      source_given_null_(rows_.size()) {
  const std::vector<Word>& tokens = bitext.target.tokens;
  const auto last = static_cast<Position>(bitext.source.tokens.size() - 1);
  for (Position at = 0; at < last; ++at) unaligned_sources_ += bitext.partners_begin(at) == bitext.partners_end(at);
  unaligned_sources_ -= bitext.source.sentences();  // the boundaries

  std::vector<uint8_t> aligned(tokens.size());
  for (const Position* partner = bitext.partners_begin(0); partner != bitext.partners_begin(last); ++partner) {
    aligned[*partner] = true;
    ++target_totals_[tokens[*partner]];
  }
  for (Position at = 0; at < tokens.size(); ++at) target_nulls_[tokens[at]] += !aligned[at];
  for (Word word = kFirstWord; word < target_nulls_.size(); ++word) unaligned_targets_ += target_nulls_[word];
  for (Word word = 0; word < target_nulls_.size(); ++word) {
    target_totals_[word] += target_nulls_[word];
    target_given_null_.push_back(cost(target_nulls_[word], unaligned_targets_));
  }
}

void Lexicon::add_word(Word source, const Position* begin, const Position* end) {
  thread_local std::vector<uint32_t> counts;  // by target word; all zero between calls
  counts.resize(std::max(counts.size(), target_totals_.size()));
  std::vector<Position> partners;
  uint64_t unaligned = 0;
  for (const Position* at = begin; at != end; ++at) {
    if (end - at > 32) bitext_.prefetch(at[32]);
    if (end - at > 16) __builtin_prefetch(bitext_.partners_begin(at[16]));
    unaligned += bitext_.partners_begin(*at) == bitext_.partners_end(*at);
    partners.insert(partners.end(), bitext_.partners_begin(*at), bitext_.partners_end(*at));
  }
  for (Position& partner : partners) partner = bitext_.target.tokens[partner];  // apart, so that cache misses overlap
  size_t distinct = 0;
  size_t slots = 2;
  for (Word target : partners) distinct += counts[target]++ == 0;
  while (slots <= 2 * distinct) slots *= 2;

  Row row(slots);
  for (Word target : partners) {
    if (const uint32_t count = std::exchange(counts[target], 0)) {
      const Costs costs{cost(count, target_totals_[target]), cost(count, partners.size() + unaligned)};
      row[locate(row, target)] = {target, costs, count};
    }
  }
  source_totals_[source] = static_cast<uint32_t>(partners.size() + unaligned);
  source_nulls_[source] = static_cast<uint32_t>(unaligned);
  source_given_null_[source] = cost(unaligned, unaligned_sources_);
  rows_[source] = std::move(row);
}

}  // namespace corpus
