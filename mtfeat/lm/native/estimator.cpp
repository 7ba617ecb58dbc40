// Estimates modified Kneser-Ney probabilities and back-off weights, from one bin of counts (counts.h) at a time.
#include "estimator.h"

#include "row_order.h"

namespace mtfeat {
namespace {

constexpr size_t kEntriesAhead = 16;  // for prefetching

// The sums over the words that follow one context. Those always come in the order of their numbers, so the rounding
// does not depend on the bins.
struct ContextSums {
  double total = 0;  // of the adjusted counts
  double kept = 0;   // what discounting and pruning leave of them; the rest goes to the back-off weight

  double backoff() const { return (total - kept) / total; }
  float probability(double discounted, double shorter) const { return float(discounted / total + backoff() * shorter); }
};

}  // namespace

double Estimator::discounted(uint32_t count, size_t order) const {
  return count > 0 ? count - discounts_[order - 1][std::min(count, 3u) - 1] : 0.0;
}

Estimator::Estimator(Counts& counts, std::vector<Discounts> discounts, ModelWriter& model)
    : counts_(counts), discounts_(std::move(discounts)), model_(model), word_probabilities_(counts.text().words.size()) {
  if (discounts_.size() != counts.order()) throw std::invalid_argument("each order needs its discounts");
  ContextSums sums;
  for (Word word = 0; word < word_probabilities_.size(); ++word) {
    sums.total += counts.unigram(word).adjusted_count;
    if (counts.keeps_word(word)) sums.kept += discounted(counts.unigram(word).adjusted_count, 1);
  }
  const double uniform = 1.0 / (counts.statistics()[0].kept - 1);  // <s> is never predicted
  BinWriter writer(model.bins);
  for (Word word = 0; word < word_probabilities_.size(); ++word) {
    if (!counts.keeps_word(word)) continue;
    const Counts::Unigram& unigram = counts.unigram(word);
    const float probability = word == kSentenceStart ? 1 : sums.probability(discounted(unigram.adjusted_count, 1), uniform);
    word_probabilities_[word] = probability;
    model.add({&word, 1, LogValue::of(probability), {}, unigram.extends_left ? kExtendsLeft : 0}, writer);
  }
  writer.flush_all();
}

void Estimator::estimate(size_t bin) {
  const size_t width = counts_.order() + 1;
  const size_t bytes_per_row = width * sizeof(Cell) + 2 * sizeof(Entry) + 24;  // the 24 are for sorting by context
  const auto claim = counts_.counted_bin(bin).claim_memory(width, bytes_per_row);
  const CountedRows rows = counts_.take_rows(bin);
  Entries entries;
  rows.visit_ngrams(1, [&](const CountedNgram& word) { entries.push_back({word, 0, word_probabilities_[word.words[0]]}); });
  BinWriter writer(model_.bins);
  for (size_t order = 2; order <= counts_.order(); ++order) entries = estimate_order(rows, order, entries, writer);
  writer.flush_all();
}

// Estimates the n-grams of one order, given `suffixes`, which are those of the order below.
Estimator::Entries Estimator::estimate_order(const CountedRows& rows, size_t order, const Entries& suffixes,
                                             BinWriter& writer) const {
  Entries entries;
  entries.reserve(rows.size());  // pages that stay untouched cost nothing
  Cells contexts;                // for each entry, its suffix's context and its own first word
  contexts.reserve(2 * rows.size());
  size_t suffix = 0;
  rows.visit_ngrams(order, [&](const CountedNgram& ngram) {
    // An n-gram's suffix is the last shorter one to start in its row or an earlier one.
    while (suffix + 1 < suffixes.size() && suffixes[suffix + 1].ngram.words <= ngram.words) ++suffix;
    entries.push_back({ngram, 0, suffixes[suffix].probability});
    contexts.push_back(suffixes[suffix].context);
    contexts.push_back(ngram.words[order - 1]);
  });
  // Sorting brings together the entries that share a context.
  const size_t cell_limit = std::max(suffixes.size(), counts_.text().words.size());
  const std::vector<uint64_t> sorted = row_order(contexts, 2, 2, cell_limit);
  const auto context_at = [&](size_t at) { return std::pair(contexts[2 * sorted[at]], contexts[2 * sorted[at] + 1]); };
  for (size_t end = 0; end < sorted.size();) {
    const size_t begin = end;
    for (; end < sorted.size() && context_at(end) == context_at(begin); ++end) {
      entries[sorted[end]].context = uint32_t(begin);
      if (end + 2 * kEntriesAhead >= sorted.size()) continue;
      __builtin_prefetch(&contexts[2 * sorted[end + 2 * kEntriesAhead]]);
      __builtin_prefetch(&entries[sorted[end + 2 * kEntriesAhead]]);
      __builtin_prefetch(entries[sorted[end + kEntriesAhead]].ngram.words);
    }
    estimate_context(entries, {&sorted[begin], end - begin}, order, writer);
  }
  return entries;
}

// `members` are the indices of the entries that have one context.
void Estimator::estimate_context(Entries& entries, Slice<uint64_t> members, size_t order, BinWriter& writer) const {
  ContextSums sums;
  bool keeps_any = false;
  for (uint64_t member : members) {
    const CountedNgram& ngram = entries[member].ngram;
    sums.total += ngram.adjusted_count;
    if (!counts_.keeps(ngram, order)) continue;
    sums.kept += discounted(ngram.adjusted_count, order);
    keeps_any = true;
  }
  if (!keeps_any) return;
  for (uint64_t member : members) {
    Entry& entry = entries[member];
    if (!counts_.keeps(entry.ngram, order)) continue;
    entry.probability = sums.probability(discounted(entry.ngram.adjusted_count, order), entry.probability);
    const uint64_t flags = entry.ngram.extends_left ? kExtendsLeft : 0;
    model_.add({entry.ngram.words, order, LogValue::of(entry.probability), {}, flags}, writer);
  }
  const Word* context = entries[members[0]].ngram.words + 1;
  model_.add({context, order - 1, {}, LogValue::of(float(sums.backoff())), kExtendsRight}, writer);
}

}  // namespace mtfeat
