// Counts a text's n-grams for Kneser-Ney. counts.h explains how they are dealt into independent bins.
#include "counts.h"

#include "row_order.h"

namespace mtfeat {

CountedRows::CountedRows(Cells cells, const Thresholds& thresholds)
    : cells_(std::move(cells)), thresholds_(thresholds), width_(thresholds.size() + 1), shared_(cells_.size() / width_) {
  for (size_t index = 1; index < shared_.size(); ++index) {
    const Word* words = row(index);
    shared_[index] = uint8_t(std::mismatch(words, words + width_ - 1, row(index - 1)).first - words);
  }
}

void Counts::Statistics::add(uint32_t adjusted_count, bool is_kept) {
  if (adjusted_count >= 1 && adjusted_count <= counts_of_counts.size()) ++counts_of_counts[adjusted_count - 1];
  kept += is_kept;
}

Counts::Counts(TrainingText& text, Thresholds thresholds)
    : text_(text),
      thresholds_(std::move(thresholds)),
      bin_of_word_(text.word_ranges(text.spool.bins_for(text.token_count))),
      bins_(make_bins(text.spool, order() > 1 ? bin_of_word_.back() + 1 : 0)),
      unigrams_(text.words.size()),
      statistics_(order()) {}

void Counts::distribute(size_t block) {
  const Cells tokens = text_.blocks.at(block).take();
  if (order() == 1) return;
  BinWriter writer(bins_);
  size_t position = 0;  // in the sentence
  for (size_t at = 0; at < tokens.size(); ++at) {
    const Word previous = position ? tokens[at - 1] : kSentenceStart;
    Cell* row = writer.add_row(bin_of_word_[previous], order());
    for (size_t back = 0; back < order(); ++back) {
      if (back <= position) row[back] = tokens[at - back];
      else if (back == position + 1) row[back] = kSentenceStart;
      else row[back] = kNoWord;
    }
    position = tokens[at] == kSentenceEnd ? 0 : position + 1;
  }
  writer.flush_all();
}

// Returns the distinct rows in sorted order, each followed by its count.
Cells Counts::distinct_rows(const Cells& rows) const {
  const size_t width = order();
  const std::vector<uint64_t> numbers = row_order(rows, width, width, text_.words.size());
  Cells distinct(numbers.size() * (width + 1));
  Cell* end = distinct.data();
  const Cell* previous = nullptr;
  for (uint64_t number : numbers) {
    const Cell* row = &rows[number * width];
    const bool is_new = !previous || std::mismatch(row, row + width, previous).first != row + width;
    if (is_new) end = std::copy_n(row, width, end) + 1;
    ++end[-1];  // the count of the last distinct row
    previous = row;
  }
  distinct.resize(end - distinct.data());
  return distinct;
}

void Counts::count(size_t bin) {
  const size_t bytes_per_row = 2 * order() * sizeof(Cell) + 20;  // two copies, a count, and two 64-bit items for sorting
  const auto claim = bins_.at(bin).claim_memory(order(), bytes_per_row);
  const CountedRows rows(distinct_rows(bins_.at(bin).take()), thresholds_);
  bins_[bin].append(rows.cells().data(), rows.cells().size());
  std::vector<CountedNgram> words;
  rows.visit_ngrams(1, [&](const CountedNgram& word) { words.push_back(word); });
  std::vector<Statistics> found(order());
  for (size_t n = 2; n <= order(); ++n)
    rows.visit_ngrams(n, [&](const CountedNgram& ngram) { found[n - 1].add(ngram.adjusted_count, keeps(ngram, n)); });

  std::lock_guard lock(mutex_);
  for (const CountedNgram& word : words) {
    unigrams_[word.words[0]].adjusted_count += word.adjusted_count;
    unigrams_[word.words[0]].extends_left |= word.extends_left;
  }
  for (size_t index = 1; index < order(); ++index) {
    Statistics& total = statistics_[index];
    for (size_t count = 0; count < total.counts_of_counts.size(); ++count)
      total.counts_of_counts[count] += found[index].counts_of_counts[count];
    total.kept += found[index].kept;
  }
}

void Counts::finish() {
  for (Word word = 0; word < unigrams_.size(); ++word) {
    if (order() == 1) unigrams_[word].adjusted_count = text_.counts[word];
    statistics_[0].add(unigrams_[word].adjusted_count, keeps_word(word));
  }
}

}  // namespace mtfeat
