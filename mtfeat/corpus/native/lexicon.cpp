// Counts the corpus's alignment points by word pair, to give the word translation costs.
#include "lexicon.h"

#include <cmath>

#include "large_vector.h"

namespace corpus {

float Lexicon::cost(uint64_t count, uint64_t total) {
  return count ? static_cast<float>(std::log10(static_cast<double>(total) / count)) : kNeverSeen;
}

// NULL's total is the number of the other side's unaligned words, so the caller sets it. Here it holds this side's.
template <class CountPoints>
Array<Lexicon::WordCounts> Lexicon::count_words(const FinishedText& text, CountPoints points_at) {
  std::vector<WordCounts> words(text.vocabulary.size());
  for (Position at = 0; at + 1 < text.tokens.size; ++at) {
    const uint32_t points = points_at(at);
    words[text.tokens[at]].total += points + !points;  // an unaligned word has one point, to NULL
    words[text.tokens[at]].unaligned += !points;
  }
  for (Word word = kFirstWord; word < words.size(); ++word) words[kNoWord].total += words[word].unaligned;
  for (Word word = kFirstWord; word < words.size(); ++word) {
    words[word].given_null = cost(words[word].unaligned, words[kNoWord].total);
  }
  return Array<WordCounts>(std::move(words));
}

Lexicon::Lexicon(const Bitext& bitext)
    : sources_(count_words(bitext.source, [&](Position at) { return bitext.partners(at).size; })),
      targets_(count_words(bitext.target, [&](Position at) { return bitext.target_points({at, at + 1}); })) {
  std::swap(sources_.edit(kNoWord).total, targets_.edit(kNoWord).total);

  // A counting sort groups the target words of all alignment points by their source word.
  std::vector<uint32_t> starts(sources_.size + 1);
  for (Word word = kFirstWord; word < sources_.size; ++word) {
    starts[word + 1] = starts[word] + sources_[word].total - sources_[word].unaligned;
  }
  std::vector<uint32_t> ends = starts;
  std::vector<Word> partners = large_vector<Word>(starts.back());
  for (Position at = 0; at + 1 < bitext.source.tokens.size; ++at) {
    uint32_t& end = ends[bitext.source.tokens[at]];
    for (Position partner : bitext.partners(at)) partners[end++] = bitext.target.tokens[partner];
  }
  fill_rows(partners, starts);
}

// Source word s is aligned to the target words from partners[starts[s]] up to partners[starts[s + 1]].
void Lexicon::fill_rows(const std::vector<Word>& partners, const std::vector<uint32_t>& starts) {
  std::vector<Word> last_source(targets_.size);
  row_starts_.push_back(0);
  for (Word source = 0; source < sources_.size; ++source) {
    uint64_t distinct = 0;
    for (uint32_t point = starts[source]; point < starts[source + 1]; ++point) {
      distinct += std::exchange(last_source[partners[point]], source) != source;
    }
    row_starts_.push_back(row_starts_[source] + 2 * distinct + 1);  // so a row is under half full
  }

  slots_ = Array<Slot>(large_vector<Slot>(row_starts_[sources_.size]));
  std::vector<uint32_t> counts(targets_.size);
  std::vector<Word> distinct(targets_.size);
  for (Word source = 0; source < sources_.size; ++source) {
    size_t size = 0;
    for (uint32_t point = starts[source]; point < starts[source + 1]; ++point) {
      distinct[size] = partners[point];
      size += counts[partners[point]]++ == 0;
    }
    for (Word target : Slice<Word>{distinct.data(), size}) {
      const uint32_t count = std::exchange(counts[target], 0);
      const Costs costs{cost(count, targets_[target].total), cost(count, sources_[source].total)};
      slots_.edit(locate(source, target)) = {target, costs, count};
    }
  }
}

}  // namespace corpus
