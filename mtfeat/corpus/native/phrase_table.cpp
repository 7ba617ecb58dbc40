// Finds the input's phrases in the corpus, and gathers their pairs for a phrase table.
#include "phrase_table.h"

namespace corpus {

std::shared_ptr<const SourcePhrase> PairCache::get(const PhraseTableIndex& index, Slice<Position> positions, uint32_t length) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<const SourcePhrase>& phrase = phrases_[{positions.data, length}];
  lock.unlock();  // only one thread works on a first word at a time
  if (!phrase) phrase = std::make_shared<SourcePhrase>(index, positions, length);
  return phrase;
}

PhraseTable::PhraseTable(const PhraseTableIndex& index, const Sentences& sentences, PairCache* cache)
    : index(index), input(sentences, index.suffixes, index.unwritable_sources), cache_(cache) {}

void PhraseTable::extract(const std::vector<Word>& first_words) {
  for (Word word : first_words) extract_with_extensions(input.positions(word), index.suffixes.find(word), 1);
}

// The positions are where one phrase of `length` words starts. Each longer input phrase that starts with it follows.
void PhraseTable::extract_with_extensions(const std::vector<Position>& in_input, Slice<Position> in_corpus, uint32_t length) {
  constexpr size_t kCommon = 200;  // occurrences, from which a phrase's pairs are worth keeping
  Entry entry;
  entry.source = cache_ && in_corpus.size >= kCommon ? cache_->get(index, in_corpus, length)
                                                     : std::make_shared<SourcePhrase>(index, in_corpus, length);
  for (Position at : in_input) entry.sentences.push_back(input.sentence_at[at]);
  entry.sentences.erase(std::unique(entry.sentences.begin(), entry.sentences.end()), entry.sentences.end());
  if (!entry.source->pairs.empty()) {
    const std::lock_guard lock(entries_mutex_);
    entries.push_back(std::move(entry));
  }
  if (length == index.pairs.max_length) return;

  std::map<Word, std::vector<Position>> by_next_word;
  for (Position at : in_input) {
    if (input.tokens[at + length] >= kFirstWord) by_next_word[input.tokens[at + length]].push_back(at);
  }
  for (const auto& [word, positions] : by_next_word) {
    const Slice<Position> longer = index.suffixes.narrow(in_corpus, length, word);
    if (longer.size) extract_with_extensions(positions, longer, length + 1);
  }
}

std::vector<uint32_t> PhraseTable::gather() {
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.source->field < b.source->field; });
  std::vector<uint32_t> sizes;
  size_t total = 0;
  for (const Entry& entry : entries) {
    sizes.push_back(entry.source->pairs.size());
    total += sizes.back();
  }
  target_counts = TargetCounts(total);
  for (const Entry& entry : entries) {
    for (const SourcePhrase::Pair& pair : entry.source->pairs) target_counts.add(pair.hash);
  }
  return sizes;
}

}  // namespace corpus
