// The inner loops of a table's index, which rules/table_index.py describes: hashing source phrases into keys,
// dividing a table into runs of lines, and reading runs back.
#pragma once

#include <unistd.h>

#include <algorithm>

#include "common/match.h"
#include "common/reader.h"

namespace mtfeat {

// Neighbouring lines that have one source side. RUN in table_index.py has the same fields.
struct LineRun {
  uint32_t key;         // of the side's longest phrase, which tends to be its rarest
  uint32_t second_key;  // of its second longest, where nonterminals divide the side
  uint64_t start;       // in the table's text, in bytes
  uint64_t size;
};

// The key of a phrase, as its words are added. Phrases may share a key, which only costs some needless lines.
class PhraseKey {
 public:
  static constexpr size_t kMaxWords = 7;  // later words do not count, so that a sentence has few keys

  void add(View word) {
    if (words_ == kMaxWords) return;
    // A decoder may ignore a word's later factors and the mark of its position, so the key must.
    word = word.substr(0, std::min(word.find('|', 1), word.find("␟")));
    hash_ = mix(hash_ + hash_text(word));
    bytes_ += word.size() + 1;
    ++words_;
  }

  uint32_t value() const { return uint32_t(hash_); }
  bool is_longer_than(const PhraseKey& other) const { return bytes_ > other.bytes_; }

 private:
  uint64_t hash_ = 0;
  size_t words_ = 0;
  size_t bytes_ = 0;
};

// Lists the keys of the sentences' phrases, the empty one included, in order and without repeats.
inline std::vector<uint32_t> phrase_keys(const std::vector<Tokens>& sentences) {
  std::vector<uint32_t> keys{PhraseKey().value()};
  for (const Tokens& words : sentences)
    for (size_t start = 0; start < words.size(); ++start) {
      const size_t end = std::min(words.size(), start + PhraseKey::kMaxWords);
      PhraseKey phrase;
      for (size_t position = start; position < end; ++position) {
        phrase.add(words[position]);
        keys.push_back(phrase.value());
      }
    }
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

// Returns a run that has the keys of this source side, and no lines yet.
inline LineRun keyed_run(const Table& table, uint32_t side) {
  PhraseKey longest;
  PhraseKey second;
  PhraseKey phrase;
  auto end_phrase = [&] {
    if (phrase.is_longer_than(longest)) std::swap(phrase, longest);
    if (phrase.is_longer_than(second)) second = phrase;
    phrase = {};
  };
  for (Symbol symbol : table.source(side)) {
    if (symbol < 0) end_phrase();
    else phrase.add(table.words[symbol]);
  }
  end_phrase();
  return {longest.value(), second.value(), 0, 0};
}

// Divides a block of a table's text into runs. `reader` has been fed these lines alone, from `first_line` on.
inline std::vector<LineRun> line_runs(const Reader& reader, View block, size_t first_line) {
  const Table& table = reader.table;
  std::vector<LineRun> runs;
  View rest = block;
  size_t line = first_line;
  for (size_t rule = 0; rule < table.rules.size; ++rule) {
    const uint32_t side = table.rules[rule].side;
    const bool continues = rule && side == table.rules[rule - 1].side && line == reader.line_numbers[rule];
    for (; line < reader.line_numbers[rule]; ++line) take_line(rest);  // blank lines
    if (!continues) {
      runs.push_back(keyed_run(table, side));
      runs.back().start = block.size() - rest.size();
    }
    take_line(rest);
    ++line;
    runs.back().size = block.size() - rest.size() - runs.back().start;
  }
  return runs;
}

// Reads the runs from a table's file into `text`, which has room for them. Returns false if it could not.
inline bool read_runs(int file, Slice<LineRun> runs, char* text) {
  for (const LineRun* run = runs.begin(); run != runs.end();) {
    const uint64_t start = run->start;
    uint64_t size = 0;
    for (; run != runs.end() && run->start == start + size; ++run) size += run->size;  // neighbours share a read
    if (pread(file, text, size, off_t(start)) != ssize_t(size)) return false;
    text += size;
  }
  return true;
}

}  // namespace mtfeat
