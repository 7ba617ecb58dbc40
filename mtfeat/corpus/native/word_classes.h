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

// Moves each word in turn to the class in which a class bigram model finds the text most likely.
//
// `classes` has each word's class to start from. Word 0 is the sentence boundary, and stays alone in class 0.
// The others should follow from the commonest down. The number of threads does not change the result.
std::vector<int64_t> exchange(const Neighbours& following, const Neighbours& preceding, std::vector<int64_t> classes, int passes,
                              size_t threads, const std::function<void()>& after_pass);

}  // namespace corpus
