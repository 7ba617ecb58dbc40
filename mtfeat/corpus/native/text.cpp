// Turns tokenised lines into one array of word numbers, and lists where each word occurs.
#include "text.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "large_vector.h"

namespace corpus {

Text::Text() {
  // No token is spelt like kNoWord or kBoundary.
  vocabulary.add("");
  vocabulary.add(" ");
}

void Text::add(View lines) {
  if (tokens.size() + lines.size() > INT32_MAX) throw std::overflow_error("too many words");
  make_room(tokens, lines.size() + 1);
  while (!lines.empty()) {
    View line = mtfeat::take_line(lines);
    for (View word; !(word = mtfeat::take_token(line)).empty();) tokens.push_back(vocabulary.add(word));
    tokens.push_back(kBoundary);
    starts.push_back(static_cast<Position>(tokens.size()));
  }
}

FinishedText::FinishedText(Text& text)
    : vocabulary(std::move(text.vocabulary)), tokens(std::move(text.tokens)), starts(std::move(text.starts)) {
  text = Text();
  for (Word word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary[word].find_first_of("]|\r") != View::npos) unusual_words.push_back(word);
  }
}

Concordance::Concordance(Slice<Word> tokens, size_t vocabulary_size)
    : first(vocabulary_size + 1), positions(large_vector<Position>(tokens.size)) {
  for (Word word : tokens) ++first[word + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<uint32_t> next = first;
  for (Position at = 0; at < tokens.size; ++at) positions[next[tokens[at]]++] = at;
}

}  // namespace corpus
