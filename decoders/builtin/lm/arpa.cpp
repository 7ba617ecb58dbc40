#include "builtin/lm/arpa.h"

#include <algorithm>
#include <numeric>

namespace mtfeat {
namespace {

constexpr float kMissingUnknown = -100;  // KenLM's value for a model without <unk>
constexpr size_t kMostReserved = size_t(1) << 26;  // past this, a header is believed only as the lines arrive

size_t first_slot(size_t size, uint64_t key) { return size_t((static_cast<unsigned __int128>(key) * size) >> 64); }

size_t probe(const Ngram* table, size_t size, uint64_t key) {
  size_t index = first_slot(size, key);
  while (table[index].key && (table[index].key & ~kFlags) != key)
    if (++index == size) index = 0;
  return index;
}

uint64_t key_of(const Word* words, int size) {
  uint64_t key = 0;
  while (size--) key = extend_key(key, words[size]);
  return key;
}

bool parse_weight(View text, float& weight) {
  double value;
  const bool is_valid = parse_number(text, value) && std::abs(value) < 3e38;
  if (is_valid) weight = float(value);
  return is_valid;
}

class TableSource : public NgramSource {
 public:
  explicit TableSource(Slice<Ngram> table) : table_(table) {}

  Ngram find(uint64_t suffix, Word word) override {
    const uint64_t key = extend_key(suffix, word);
    const Ngram& found = table_[probe(table_.data, table_.size, key)];
    return found.key ? found : Ngram{key, 0, 0};
  }

  void prefetch(uint64_t key) const override {
    const Ngram* first = table_.data + first_slot(table_.size, key);
    __builtin_prefetch(first);
    __builtin_prefetch(first + 4);  // a miss mostly probes into the next cache line
  }

 private:
  Slice<Ngram> table_;
};

}  // namespace

ArpaModel::ArpaModel(View bytes) {
  BlobReader blob{bytes};
  Slice<size_t> counts;
  blob(counts);
  words_.transfer(blob);
  blob(table_);
  if (!counts.size || counts.size > kMaxOrder || !table_.size) throw std::invalid_argument("not a parsed model");
  order_ = int(counts.size);
}

Word ArpaModel::word(View text) const {
  const Word id = words_.find(text);
  return id == kNone ? kUnknownWord : id;
}

std::unique_ptr<NgramSource> ArpaModel::source() const { return std::make_unique<TableSource>(table_); }

void ArpaParser::fail(const std::string& message) const { throw ParseError(message, line_); }

void ArpaParser::feed(View lines, size_t first_line) {
  for (size_t number = first_line; !lines.empty(); ++number) {
    line_ = number;
    const View line = trim(take_line(lines));
    if (line.empty() || ended_) continue;
    if (!started_) {
      started_ = line == "\\data\\";
      if (!started_ && line[0] != '#')
        fail("an ARPA model starts with \\data\\, not " + in_quotes(line) + ". Give an ARPA or KenLM binary file.");
    } else if (line[0] == '\\') {
      start_section(line);
    } else if (section_) {
      read_ngram(line);
    } else {
      read_count(line);
    }
  }
}

void ArpaParser::read_count(View line) {
  const size_t equals = line.find('=');
  size_t order = 0, count = 0;
  if (line.substr(0, 5) != "ngram" || equals == line.npos || !parse_whole(trim(line.substr(5, equals - 5)), order) ||
      !parse_whole(trim(line.substr(equals + 1)), count) || order != counts_.size() + 1)
    fail("cannot read " + in_quotes(line) + ". Expected: ngram " + std::to_string(counts_.size() + 1) + "=COUNT");
  if (order > kMaxOrder) fail("the order is above " + std::to_string(kMaxOrder) + ". Train a model of lower order.");
  counts_.push_back(count);
}

void ArpaParser::start_section(View line) {
  if (counts_.empty()) fail("the header has no counts. Make the model again.");
  if (section_ && in_section_ != counts_[section_ - 1])
    fail("the header promises " + std::to_string(counts_[section_ - 1]) + " " + std::to_string(section_) +
         "-grams, but there are " + std::to_string(in_section_) + ". Make the model again.");
  ended_ = size_t(section_) == counts_.size();
  const std::string expected = ended_ ? "\\end\\" : "\\" + std::to_string(section_ + 1) + "-grams:";
  if (line != expected) fail("found " + in_quotes(line) + " where " + expected + " belongs. Make the model again.");
  if (!section_) reserve(std::min(std::accumulate(counts_.begin(), counts_.end(), size_t(0)), kMostReserved));
  if (section_ == 1 && !slot(key_of(&kUnknownWord, 1)).key) insert(&kUnknownWord, 1, kMissingUnknown, 0);
  ++section_;
  in_section_ = 0;
}

void ArpaParser::read_ngram(View line) {
  const View whole = line;
  auto malformed = [&] {
    fail("cannot read " + in_quotes(whole) + ". Expected a log probability, " + std::to_string(section_) +
         " word(s) and perhaps a back-off weight.");
  };
  float log_probability = -99, backoff = 0;
  const View first = take_token(line);
  if (first != "-inf" && !parse_weight(first, log_probability)) malformed();
  Word words[kMaxOrder];
  for (int i = 0; i < section_; ++i) {
    View text = take_token(line);
    if (text.empty()) malformed();
    if (text == "<UNK>") text = "<unk>";
    words[i] = section_ == 1 ? words_.add(text) : words_.find(text);
    if (words[i] == kNone) fail("the word " + in_quotes(text) + " is not among the 1-grams. Make the model again.");
  }
  const View last = take_token(line);
  if ((!last.empty() && !parse_weight(last, backoff)) || !take_token(line).empty()) malformed();
  if (used_ + 2 * kMaxOrder * kMaxOrder > table_.size() * 3 / 4) reserve(2 * used_);
  insert(words, section_, log_probability, size_t(section_) == counts_.size() ? 0 : backoff);
  ++in_section_;
}

void ArpaParser::reserve(size_t ngrams) {
  std::vector<Ngram> old(ngrams + ngrams / 2 + 8 * kMaxOrder * kMaxOrder);
  old.swap(table_);
  for (const Ngram& ngram : old)
    if (ngram.key) slot(ngram.key & ~kFlags) = ngram;
}

Ngram& ArpaParser::slot(uint64_t key) { return table_[probe(table_.data(), table_.size(), key)]; }

void ArpaParser::insert(const Word* words, int size, float log_probability, float backoff) {
  if (size > 1) {
    require(words + 1, size - 1).key |= kExtendsLeft;
    mark_context(words, size - 1);
  }
  const uint64_t key = key_of(words, size);
  Ngram& ngram = slot(key);
  used_ += !ngram.key;
  ngram = {ngram.key | key | kPresent, log_probability, backoff};
  if (backoff != 0) mark_context(words, size);
}

// Some toolkits prune an n-gram but keep a longer one that holds it. It comes back with its backed-off value.
Ngram& ArpaParser::require(const Word* words, int size) {
  const uint64_t key = key_of(words, size);
  if (!slot(key).key) {
    const float shorter = size == 1 ? kMissingUnknown : require(words + 1, size - 1).log_probability;
    insert(words, size, shorter + (size == 1 ? 0 : require(words, size - 1).backoff), 0);
  }
  return slot(key);
}

// A state that keeps a context must keep its suffixes too.
void ArpaParser::mark_context(const Word* words, int size) {
  for (; size; ++words, --size) {
    Ngram& ngram = require(words, size);
    if (ngram.has(kExtendsRight)) break;
    ngram.key |= kExtendsRight;
  }
}

std::string ArpaParser::finish() {
  if (!ended_) fail("the model stops before \\end\\. Copy or make it again.");
  for (const char* marker : {"<s>", "</s>"})
    if (words_.find(marker) == kNone)
      fail(std::string("the model lacks ") + marker + ". Train it with sentence markers.");
  std::string bytes;
  BlobWriter blob{[&](View part) { bytes += part; }};
  blob(Slice<size_t>{counts_.data(), counts_.size()});
  words_.transfer(blob);
  blob(Slice<Ngram>{table_.data(), table_.size()});
  table_ = {};
  started_ = ended_ = false;
  section_ = 0;
  counts_.clear();
  return bytes;
}

}  // namespace mtfeat
