// Word classes by the exchange algorithm (Kneser and Ney 1993; Martin et al. 1998).
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "common/blob.h"

namespace corpus {

// For each word, its neighbours on one side with their counts, as the rows of a sparse matrix.
struct Neighbours {
  mtfeat::Slice<int64_t> starts;
  mtfeat::Slice<int64_t> words;
  mtfeat::Slice<int64_t> counts;
};

using Classes = std::vector<int64_t>;  // by word

// Moves each word in turn to the class in which a class bigram model finds the text most likely.
//
// Each clustering is improved in place. Word 0 is the sentence boundary, and stays alone in class 0. The others should follow
// from the commonest down. Neither the number of threads nor the other clusterings change a result.
void exchange(const Neighbours& following, const Neighbours& preceding, std::vector<Classes>& clusterings, int passes, size_t threads,
              const std::function<void()>& after_pass);

}  // namespace corpus
