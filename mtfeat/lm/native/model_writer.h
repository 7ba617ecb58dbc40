// The last pass of estimating an n-gram model, which sorts the estimates into the order of the model's file.
// Counting and estimating work on bins of n-grams (see counts.h); a writer deals their results into bins of its own.
#pragma once

#include "counts.h"
#include "log_value.h"

namespace mtfeat {

// What one bin knows of an n-gram: its probability, or else its back-off weight. The other is left at 0.
struct Estimate {
  const Word* words;  // last first
  size_t order;
  LogValue probability;
  LogValue backoff;
  uint64_t flags;  // kExtendsLeft or kExtendsRight
};

// Each bin becomes one part of the file. Once all estimates are added, any thread may `prepare` a part.
// Then one thread takes the parts in order.
class ModelWriter {
 public:
  ModelWriter() = default;
  ModelWriter(const ModelWriter&) = delete;
  virtual ~ModelWriter() = default;

  // Puts an estimate into its bin. `writer` is the calling thread's buffer for `bins`.
  virtual void add(const Estimate& estimate, BinWriter& writer) const = 0;
  virtual void prepare(size_t part) = 0;
  virtual std::string take(size_t part) = 0;

  Bins bins;
};

}  // namespace mtfeat
