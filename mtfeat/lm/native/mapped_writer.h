// Writes estimates as a mapped model, the binary format of decoders/builtin/lm/mapped_layout.h.
// The bytes are the very ones that parsing the estimates' ARPA text would give.
#pragma once

#include "builtin/lm/mapped_layout.h"
#include "model_writer.h"

namespace mtfeat {

class MappedWriter : public ModelWriter {
 public:
  explicit MappedWriter(const Counts& counts);

  void add(const Estimate& estimate, BinWriter& writer) const override;
  void prepare(size_t part) override;
  std::string take(size_t part) override;

 private:
  void number_words(const Counts& counts);
  void add_entry(const Ngram& entry, BinWriter& writer) const;

  MappedHeader header_;
  std::vector<Word> numbers_;  // each word's number in the model, by its number in the text; pruned words have none
  bool has_capital_unknown_ = false;  // the text has <UNK>, which ARPA readers take in place of <unk>
  std::vector<std::vector<Ngram>> sorted_;  // for each part that is prepared
  size_t written_slots_ = 0;
};

}  // namespace mtfeat
