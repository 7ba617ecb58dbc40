#include "text.h"

#include <numeric>
#include <stdexcept>

namespace corpus {

void Text::add(View lines) {
  if (tokens.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many words");
  while (!lines.empty()) {
    View line = mtfeat::take_line(lines);
    for (View word; !(word = mtfeat::take_token(line)).empty();) tokens.push_back(vocabulary.add(word));
    tokens.push_back(kBoundary);
    starts.push_back(static_cast<Position>(tokens.size()));
  }
}

Concordance::Concordance(const Text& text) : first(text.vocabulary.size() + 1), positions(text.tokens.size()) {
  for (Word word : text.tokens) ++first[word + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<uint32_t> next = first;
  for (Position at = 0; at < text.tokens.size(); ++at) positions[next[text.tokens[at]]++] = at;
}

}  // namespace corpus
