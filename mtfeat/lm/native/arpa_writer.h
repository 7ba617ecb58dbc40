// Writes estimates as ARPA text, with each order sorted by the numbers of its words.
#pragma once

#include "model_writer.h"

namespace mtfeat {

class ArpaWriter : public ModelWriter {
 public:
  explicit ArpaWriter(const Counts& counts);

  void add(const Estimate& estimate, BinWriter& writer) const override;
  void prepare(size_t part) override;
  std::string take(size_t part) override { return std::move(parts_.at(part)); }

 private:
  std::string header() const;
  void append_line(std::string& text, const Word* words, size_t order, Cell probability, Cell backoff) const;

  const Counts& counts_;
  std::vector<uint32_t> range_of_word_;  // there is a bin for each order and each range of first words
  size_t ranges_;
  std::vector<std::string> parts_;
};

}  // namespace mtfeat
