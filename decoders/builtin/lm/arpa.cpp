// Parses the lines of an ARPA file, on several threads, into a mapped model.
#include "builtin/lm/arpa.h"

#include <numeric>

namespace mtfeat {
namespace {

constexpr float kImpossible = -99;  // ARPA's log10 of 0
constexpr double kMostEntries = 1e15;  // keeps an absurd header from overflowing the table's size
constexpr size_t kLookAhead = 8;  // entries, for prefetching

bool parse_weight(View text, float& weight) {
  double value;
  const bool is_valid = parse_number(text, value) && std::abs(value) < 3e38;  // it must fit in a float
  if (is_valid) weight = float(value);
  return is_valid;
}

}  // namespace

ArpaParser::ArpaParser(double headroom, uint64_t memory_bytes) : headroom_(headroom), memory_bytes_(memory_bytes) {
  words_.add("<unk>");
}

std::vector<ArpaBatch> ArpaParser::split(View lines, size_t first_line) {
  std::vector<ArpaBatch> batches;
  std::vector<View> extents;  // of the batches
  for (size_t number = first_line; !lines.empty(); ++number) {
    line_ = number;
    const View line = trim(take_line(lines));
    if (line.empty() || has_ended_) continue;
    if (!has_started_) {
      has_started_ = line == "\\data\\";
      if (!has_started_ && line[0] != '#')
        fail("an ARPA model starts with \\data\\, not " + in_quotes(line) + ". Give an ARPA or KenLM binary file.");
    } else if (line[0] == '\\') {
      start_section(line);
    } else if (section_ == 0) {
      read_count(line);
    } else if (++in_section_ > counts_[section_ - 1]) {
      continue;  // there is no room for it, and the section's end will say so
    } else if (section_ == 1) {
      read_unigram(line);
    } else if (batches.empty() || size_t(batches.back().order) != section_) {
      batches.push_back({int(section_), number, {}, {}});
      extents.push_back(line);
    } else {
      extents.back() = between(extents.back().data(), end_of(line));
    }
  }
  for (size_t index = 0; index < batches.size(); ++index) batches[index].lines = extents[index];
  return batches;
}

// Reads a line of the header, such as "ngram 2=5000".
void ArpaParser::read_count(View line) {
  const size_t equals = line.find('=');
  size_t order = 0;
  size_t count = 0;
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
  has_ended_ = section_ == counts_.size();
  const std::string expected = has_ended_ ? "\\end\\" : "\\" + std::to_string(section_ + 1) + "-grams:";
  if (line != expected) fail("found " + in_quotes(line) + " where " + expected + " belongs. Make the model again.");
  if (section_ == 0) make_table();
  if (section_ == 1) model_->require(&kUnknownWord, 1);
  ++section_;
  in_section_ = 0;
}

void ArpaParser::make_table() {
  const double words = counts_[0];  // each has an entry for its spelling, besides its 1-gram
  const double entries = std::accumulate(counts_.begin(), counts_.end(), words) * headroom_;
  const MappedHeader header(counts_.size(), uint64_t(std::min(entries, kMostEntries)));
  if (header.file_size() > memory_bytes_)
    fail("the n-grams that the header promises need " + std::to_string(header.file_size() >> 20) +
         " MB of memory, and this process may use " + std::to_string(memory_bytes_ >> 20) +
         ". Prune the model, or give a KenLM binary.");
  model_ = std::make_unique<ModelBuilder>(header);
}

// Reads the entry's values, and the spellings of its words.
void ArpaParser::read_ngram(View line, size_t number, int order, View* words, ArpaBatch::Entry& entry) const {
  View rest = line;
  const View first = take_token(rest);
  for (int at = 0; at < order; ++at) {
    words[at] = take_token(rest);
    if (words[at] == "<UNK>") words[at] = "<unk>";
  }
  const View last = take_token(rest);
  entry.log_probability = kImpossible;
  const bool has_probability = first == "-inf" || parse_weight(first, entry.log_probability);
  const bool ends_well = (last.empty() || parse_weight(last, entry.backoff)) && take_token(rest).empty();
  if (!has_probability || words[order - 1].empty() || !ends_well)
    throw ParseError("cannot read " + in_quotes(line) + ". Expected a log probability, " + std::to_string(order) +
                         " word(s) and perhaps a back-off weight.",
                     number);
  if (size_t(order) == counts_.size()) entry.backoff = 0;
}

void ArpaParser::read_unigram(View line) {
  View spelling;
  ArpaBatch::Entry entry;
  read_ngram(line, line_, 1, &spelling, entry);
  const Word word = words_.add(spelling);
  if (word != kUnknownWord) model_->add_word(spelling, word);
  model_->add_ngram(&word, 1, entry.log_probability, entry.backoff);
}

void ArpaParser::parse(ArpaBatch& batch) const {
  const int order = batch.order;
  View lines = batch.lines;
  // The lines are usually sorted, so most words stand where they stood in the line before.
  View last_spellings[kMaxOrder];
  Word last_words[kMaxOrder];
  for (size_t number = batch.first_line; !lines.empty(); ++number) {
    const View line = trim(take_line(lines));
    if (line.empty()) continue;
    View spellings[kMaxOrder];
    ArpaBatch::Entry& entry = batch.entries.emplace_back();
    read_ngram(line, number, order, spellings, entry);
    for (int at = 0; at < order; ++at) {
      if (spellings[at] != last_spellings[at]) last_words[at] = words_.find(spellings[at]);
      last_spellings[at] = spellings[at];
      entry.words[at] = last_words[at];
      if (entry.words[at] == kNone)
        throw ParseError("the word " + in_quotes(spellings[at]) + " is not among the 1-grams. Make the model again.",
                         number);
    }
    entry.keys[1] = ngram_key(entry.words + 1, order - 1);
    entry.keys[0] = extend_key(entry.keys[1], entry.words[0]);
    entry.keys[2] = ngram_key(entry.words, order - 1);
  }
}

size_t ArpaParser::add(const ArpaBatch& batch) {
  const std::vector<ArpaBatch::Entry>& entries = batch.entries;
  for (size_t index = 0; index < entries.size(); ++index) {
    if (index + kLookAhead < entries.size())
      for (uint64_t key : entries[index + kLookAhead].keys) model_->prefetch(key);
    const ArpaBatch::Entry& entry = entries[index];
    model_->add_ngram(entry.words, batch.order, entry.log_probability, entry.backoff);
  }
  return entries.size();
}

size_t ArpaParser::promised() const {
  return counts_.empty() ? 0 : std::accumulate(counts_.begin() + 1, counts_.end(), size_t(0));
}

View ArpaParser::finish() const {
  if (!has_ended_) fail("the model stops before \\end\\. Copy or make it again.");
  for (const char* marker : {"<s>", "</s>"})
    if (words_.find(marker) == kNone)
      fail(std::string("the model lacks ") + marker + ". Train it with sentence markers.");
  return model_->bytes();
}

}  // namespace mtfeat
