// An ARPA model as one hash table, made once and then used from its bytes.
#pragma once

#include "builtin/lm/language_model.h"

namespace mtfeat {

class ArpaModel : public LanguageModel {
 public:
  // The bytes are an ArpaParser's, and outlive the model.
  explicit ArpaModel(View bytes);

  int order() const override { return order_; }
  Word word(View text) const override;
  std::unique_ptr<NgramSource> source() const override;

 private:
  int order_;
  Vocabulary words_;
  Slice<Ngram> table_;
};

class ArpaParser {
 public:
  ArpaParser() { words_.add("<unk>"); }

  void feed(View lines, size_t first_line);
  std::string finish();

 private:
  void read_count(View line);
  void start_section(View line);
  void read_ngram(View line);
  void reserve(size_t ngrams);
  Ngram& slot(uint64_t key);
  void insert(const Word* words, int size, float log_probability, float backoff);
  Ngram& require(const Word* words, int size);
  void mark_context(const Word* words, int size);
  [[noreturn]] void fail(const std::string& message) const;

  Vocabulary words_;
  std::vector<Ngram> table_;
  std::vector<size_t> counts_;
  size_t used_ = 0, line_ = 0, in_section_ = 0;
  int section_ = 0;
  bool started_ = false, ended_ = false;
};

}  // namespace mtfeat
