// Writes an estimated n-gram model as ARPA text.
//
// Each estimate becomes a row of 32-bit cells. The rows are dealt into bins (spool.h), one for each order and each range
// of first words, so that any thread can sort a bin and print it as one part of the file.
#include "arpa_writer.h"

#include "row_order.h"

namespace mtfeat {
namespace {

constexpr size_t kValues = 2;  // a row has the n-gram's words, its log probability and its back-off weight
constexpr size_t kRowsAhead = 16;  // for prefetching

}  // namespace

ArpaWriter::ArpaWriter(const Counts& counts) : counts_(counts) {
  const TrainingText& text = counts.text();
  uint64_t ngrams = 0;
  for (const Counts::Statistics& order : counts.statistics()) ngrams += order.kept;
  range_of_word_ = text.word_ranges(text.spool.bins_for(ngrams) / counts.order() + 1);
  ranges_ = range_of_word_.back() + 1;
  bins = make_bins(text.spool, counts.order() * ranges_);
  parts_.resize(bins.size());
}

void ArpaWriter::add(const Estimate& estimate, BinWriter& writer) const {
  const size_t order = estimate.order;
  const size_t bin = (order - 1) * ranges_ + range_of_word_[estimate.words[order - 1]];
  Cell* row = writer.add_row(bin, order + kValues);
  std::reverse_copy(estimate.words, estimate.words + order, row);
  row[order] = Cell(estimate.probability.millionths);
  row[order + 1] = Cell(estimate.backoff.millionths);
}

std::string ArpaWriter::header() const {
  std::string text = "\\data\\\n";
  for (size_t order = 1; order <= counts_.order(); ++order)
    text += "ngram " + std::to_string(order) + "=" + std::to_string(counts_.statistics()[order - 1].kept) + "\n";
  return text;
}

void ArpaWriter::prepare(size_t part) {
  const size_t order = part / ranges_ + 1;
  std::string& text = parts_.at(part);
  if (part == 0) text = header();
  if (part % ranges_ == 0) text += "\n\\" + std::to_string(order) + "-grams:\n";
  const size_t width = order + kValues;
  const size_t bytes_per_row = 3 * width * sizeof(Cell) + 16;  // the row, its text, and two 64-bit items for sorting
  const auto claim = bins[part].claim_memory(width, bytes_per_row);
  const Cells cells = bins[part].take();
  const std::vector<uint64_t> numbers = row_order(cells, width, order, counts_.text().words.size());
  text.reserve(3 * sizeof(Cell) * cells.size());  // mostly too much, but pages that stay untouched cost nothing
  for (size_t index = 0; index < numbers.size(); ++index) {
    for (size_t ahead = index + kRowsAhead; ahead < std::min(index + kRowsAhead + 2, numbers.size()); ++ahead)
      __builtin_prefetch(&cells[numbers[ahead] * width]);
    const Cell* row = &cells[numbers[index] * width];
    // An n-gram that is a context has two rows. Each holds one of its values and 0 for the other, so `|` joins them.
    const Cell* next = index + 1 < numbers.size() ? &cells[numbers[index + 1] * width] : nullptr;
    const bool has_two_rows = next && std::mismatch(row, row + order, next).first == row + order;
    const Cell* other = has_two_rows ? next : row;
    append_line(text, row, order, row[order] | other[order], row[order + 1] | other[order + 1]);
    index += has_two_rows;
  }
  if (part + 1 == parts_.size()) text += "\n\\end\\\n";
}

void ArpaWriter::append_line(std::string& text, const Word* words, size_t order, Cell probability, Cell backoff) const {
  const Vocabulary& spellings = counts_.text().words;
  size_t most_characters = kValues * (LogValue::kMostCharacters + 1);
  for (size_t at = 0; at < order; ++at) most_characters += spellings[words[at]].size() + 1;
  const size_t start = text.size();
  text.resize(start + most_characters);
  char* end = LogValue{int32_t(probability)}.write(&text[start]);
  for (size_t at = 0; at < order; ++at) {
    *end++ = at ? ' ' : '\t';
    end = std::copy(spellings[words[at]].begin(), spellings[words[at]].end(), end);
  }
  if (order < counts_.order()) {
    *end++ = '\t';
    end = LogValue{int32_t(backoff)}.write(end);
  }
  *end++ = '\n';
  text.erase(end - text.data());
}

}  // namespace mtfeat
