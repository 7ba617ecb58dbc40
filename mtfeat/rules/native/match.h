// Where source sides match sentences. A gap covers one word or more; there is no limit on the span.
#pragma once

#include "block.h"

namespace mtfeat {

using Words = std::vector<int>;

class Vocabulary {
 public:
  Words add(const std::vector<std::string>& words);
  int find(Text word) const;  // -1 if unknown

 private:
  std::unordered_map<std::string, int> ids_;
};

// One place of one run of words.
struct Place {
  int32_t side, run, start, end;  // runs are numbered through the block
};

struct Places {
  std::vector<Place> places;     // of the runs of two or more words, within a match of their whole side
  uint32_t unmatched_rules = 0;  // whose words are not in the sentence
};

Places find_places(const Block& block, const std::vector<std::string>& sentence);

// Deals the rules of a table out to the sentences that they match.
class Cutter {
 public:
  explicit Cutter(const std::vector<std::vector<std::string>>& sentences);
  void add(const Block& block);
  std::string take(size_t sentence);  // the lines gathered since the last call

  size_t held_bytes = 0, rules_dealt = 0;

 private:
  std::vector<uint32_t> matching_sentences(const Side& side) const;

  Vocabulary vocabulary_;
  std::vector<Words> sentences_;
  std::vector<std::vector<uint32_t>> postings_;  // the sentences that hold each word
  std::vector<uint32_t> all_;
  std::vector<std::string> lines_;
};

}  // namespace mtfeat
