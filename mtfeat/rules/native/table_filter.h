// Filters a table by sentence: a line goes to each sentence that its source side matches.
// There is no limit on the span.
#pragma once

#include <utility>

#include "common/match.h"
#include "common/reader.h"

namespace mtfeat {

class TableFilter {
 public:
  TableFilter(const std::vector<Tokens>& sentences, bool factored) : pattern_(factored), lines_(sentences.size()) {
    for (uint32_t index = 0; index < sentences.size(); ++index) {
      all_sentences_.push_back(index);
      sentences_.push_back(pattern_.number(sentences[index]));  // word ids, in order of first appearance
      for (uint32_t word : sentences_.back()) {
        if (word == postings_.size()) postings_.emplace_back();
        if (postings_[word].empty() || postings_[word].back() != index) postings_[word].push_back(index);
      }
    }
  }

  // Filters the lines of a reader that has been fed exactly once.
  void add(const Reader& reader) {
    const Table& table = reader.table;
    std::vector<std::vector<uint32_t>> matches;  // for each source side, the sentences that it matches
    for (uint32_t side = 0; side < table.sides.size; ++side) matches.push_back(matching(table, table.source(side)));
    for (size_t rule = 0; rule < reader.lines.size(); ++rule)
      for (uint32_t sentence : matches[table.rules[rule].side]) {
        lines_[sentence].append(reader.lines[rule].text).push_back('\n');
        held_bytes += reader.lines[rule].text.size() + 1;
      }
  }

  // Returns the sentence's lines that were gathered since the last call.
  std::string take(size_t sentence) {
    held_bytes -= lines_.at(sentence).size();
    return std::exchange(lines_[sentence], {});
  }

  size_t held_bytes = 0;  // of the lines that have not been taken yet

 private:
  // Lists the sentences that the side matches. Only those that hold its rarest word are tried.
  std::vector<uint32_t> matching(const Table& table, Slice<Symbol> side) {
    if (!side.size || !pattern_.read(table, side)) return {};
    const std::vector<uint32_t>* candidates = &all_sentences_;
    for (uint32_t word : pattern_.words)
      if (postings_[word].size() < candidates->size()) candidates = &postings_[word];
    std::vector<uint32_t> found;
    for (uint32_t sentence : *candidates)
      if (pattern_.matches(sentences_[sentence])) found.push_back(sentence);
    return found;
  }

  Pattern pattern_;  // the source side that is being matched
  std::vector<Pattern::Words> sentences_;
  std::vector<std::vector<uint32_t>> postings_;  // the sentences that hold each word
  std::vector<uint32_t> all_sentences_;
  std::vector<std::string> lines_;  // the matching lines of each sentence
};

}  // namespace mtfeat
