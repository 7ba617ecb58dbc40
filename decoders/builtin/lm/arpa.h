// Parses an ARPA file into a mapped model, the binary format of mapped_layout.h.
#pragma once

#include "builtin/lm/model_builder.h"

namespace mtfeat {

// Consecutive lines of one section of an ARPA file, of order 2 or more.
struct ArpaBatch {
  struct Entry {
    Word words[kMaxOrder];
    float log_probability = 0;
    float backoff = 0;
    uint64_t keys[3];  // of the n-gram, its suffix and its context, for prefetching
  };

  int order;
  size_t first_line;
  std::string lines;
  std::vector<Entry> entries;  // once it is parsed
};

// The file's lines go through `split`, `parse` and `add`, which may all run at once in different threads.
// Any number of threads may parse. The other two take their input in the file's order.
class ArpaParser {
 public:
  // The table will have `headroom` times the entries that the header promises, and at most `memory_bytes`.
  ArpaParser(double headroom, uint64_t memory_bytes);

  // Reads the header and the 1-grams, and returns the other lines as batches.
  std::vector<ArpaBatch> split(View lines, size_t first_line);
  void parse(ArpaBatch& batch) const;
  // Returns the number of the batch's n-grams.
  size_t add(const ArpaBatch& batch);
  // The number of n-grams that the batches will have, which is known once there is a first.
  size_t promised() const;
  // Returns the bytes of the mapped model, which the parser owns.
  View finish() const;

 private:
  void read_count(View line);
  void start_section(View line);
  void make_table();
  void read_unigram(View line);
  void read_ngram(View line, size_t number, int order, View* words, ArpaBatch::Entry& entry) const;
  [[noreturn]] void fail(const std::string& message) const { throw ParseError(message, line_); }

  const double headroom_;
  const uint64_t memory_bytes_;
  std::vector<size_t> counts_;  // as the header has them
  Vocabulary words_;
  std::unique_ptr<ModelBuilder> model_;
  size_t line_ = 0;
  size_t section_ = 0;  // the order of the n-grams that are being split; 0 in the header
  size_t in_section_ = 0;  // the n-grams of that order so far
  bool has_started_ = false;
  bool has_ended_ = false;
};

}  // namespace mtfeat
