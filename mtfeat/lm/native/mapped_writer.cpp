// Writes an estimated n-gram model in mtfeat's binary format (builtin/lm/mapped_layout.h).
// The n-grams are dealt into bins (spool.h) by their hashed keys, so that any thread can sort a bin.
#include "mapped_writer.h"

#include <numeric>
#include <stdexcept>

namespace mtfeat {
namespace {

constexpr size_t kEntryCells = sizeof(Ngram) / sizeof(Cell);

// Divides all 64-bit numbers into `count` equal ranges, and returns the one that holds this number.
size_t range_of(uint64_t number, size_t count) { return size_t(static_cast<unsigned __int128>(number) * count >> 64); }

uint64_t bare_key(const Ngram& entry) { return entry.key & ~kFlags; }

// The keys are spread evenly over one of `bins` ranges. So a counting sort leaves little for an insertion sort to do.
std::vector<Ngram> sorted_entries(const Cells& cells, size_t bins) {
  std::vector<Ngram> sorted(cells.size() / kEntryCells);
  const auto entry_at = [&](size_t index) {
    Ngram entry;
    std::memcpy(static_cast<void*>(&entry), &cells[index * kEntryCells], sizeof entry);
    return entry;
  };
  const size_t buckets = 2 * sorted.size();
  const auto bucket_at = [&](size_t index) { return range_of(bare_key(entry_at(index)) * bins, buckets); };
  std::vector<uint32_t> starts(buckets + 1);
  for (size_t index = 0; index < sorted.size(); ++index) ++starts[bucket_at(index) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (size_t index = 0; index < sorted.size(); ++index) sorted[starts[bucket_at(index)]++] = entry_at(index);
  for (size_t index = 1; index < sorted.size(); ++index)
    for (size_t at = index; at && bare_key(sorted[at]) < bare_key(sorted[at - 1]); --at)
      std::swap(sorted[at], sorted[at - 1]);
  return sorted;
}

// An n-gram that is a context has two entries, which each hold one of its values.
void merge_equal_keys(std::vector<Ngram>& entries) {
  size_t size = 0;
  for (const Ngram entry : entries) {
    if (size == 0 || bare_key(entries[size - 1]) != bare_key(entry)) {
      entries[size++] = entry;
    } else {
      Ngram& merged = entries[size - 1];
      merged.key |= entry.key;
      merged.log_probability += entry.log_probability;
      merged.backoff += entry.backoff;
    }
  }
  entries.resize(size);
}

}  // namespace

MappedWriter::MappedWriter(const Counts& counts) {
  uint64_t entries = counts.statistics()[0].kept;  // each word has an entry besides its 1-gram
  for (const Counts::Statistics& order : counts.statistics()) entries += order.kept;
  header_ = MappedHeader(counts.order(), entries);
  bins = make_bins(counts.text().spool, counts.text().spool.bins_for(entries));
  sorted_.resize(bins.size());
  number_words(counts);
}

void MappedWriter::number_words(const Counts& counts) {
  const Vocabulary& words = counts.text().words;
  numbers_.assign(words.size(), kUnknownWord);
  BinWriter writer(bins);
  Word last_number = kUnknownWord;
  for (Word word = kSentenceStart; word < words.size(); ++word) {
    if (!counts.keeps_word(word)) continue;
    if (words[word] == "<UNK>") {
      has_capital_unknown_ = true;
    } else {
      numbers_[word] = ++last_number;
      add_entry(word_entry(words[word], last_number), writer);
    }
  }
  writer.flush_all();
}

void MappedWriter::add_entry(const Ngram& entry, BinWriter& writer) const {
  std::memcpy(writer.add_row(range_of(bare_key(entry), bins.size()), kEntryCells), &entry, sizeof entry);
}

void MappedWriter::add(const Estimate& estimate, BinWriter& writer) const {
  if (has_capital_unknown_ && estimate.words[0] == kUnknownWord) return;
  uint64_t key = 0;
  for (size_t at = 0; at < estimate.order; ++at) key = extend_key(key, numbers_[estimate.words[at]]);
  add_entry({key | estimate.flags, estimate.probability.as_read(), estimate.backoff.as_read()}, writer);
}

void MappedWriter::prepare(size_t part) {
  const auto claim = bins.at(part).claim_memory(kEntryCells, 2 * sizeof(Ngram) + 8);  // two copies, and sorting
  sorted_[part] = sorted_entries(bins[part].take(), bins.size());
  merge_equal_keys(sorted_[part]);
}

// Lays out a part's stretch of the hash table. Keys come in order, so each goes to its home or else the next free slot.
std::string MappedWriter::take(size_t part) {
  const std::vector<Ngram> entries = std::move(sorted_.at(part));
  const size_t first_slot = written_slots_;
  const size_t last_home = entries.empty() ? 0 : TablePlace::home(entries.back().key, header_.homes).index;
  const bool is_last = part + 1 == sorted_.size();
  const size_t end_slot = is_last ? header_.slots() : std::max(last_home + kDistanceLimit, first_slot);
  const size_t most_slots = end_slot - first_slot;
  std::string bytes(reinterpret_cast<const char*>(&header_), part == 0 ? sizeof header_ : 0);
  const size_t start = bytes.size();
  bytes.resize(start + most_slots * sizeof(NgramSlot));
  for (const Ngram& entry : entries) {
    TablePlace place = TablePlace::home(entry.key, header_.homes);
    const size_t distance = std::max(written_slots_, place.index) - place.index;
    if (distance >= kDistanceLimit) throw std::length_error("too many keys are alike");
    place.advance(distance);
    NgramSlot slot{0, 0, entry.log_probability, entry.backoff};
    slot.set_tag(place.tag | (entry.key & kTagFlags));
    std::memcpy(&bytes[start + (place.index - first_slot) * sizeof slot], &slot, sizeof slot);
    written_slots_ = place.index + 1;
  }
  if (!is_last) bytes.resize(start + (written_slots_ - first_slot) * sizeof(NgramSlot));
  return bytes;
}

}  // namespace mtfeat
