// Turns a language model's training text into word numbers, and counts each word.
//
// Any thread numbers a block of lines by itself, and `add` then renumbers it by the whole text's vocabulary.
// The numbers wait in the spool (spool.h), which moves them to a file if memory is short.
#include "training_text.h"

namespace mtfeat {
namespace {

// Returns a vocabulary of the symbols that the model reserves, which so get the numbers below kFirstWord.
Vocabulary own_symbols() {
  Vocabulary words;
  for (View symbol : {"<unk>", "<s>", "</s>"}) words.add(symbol);
  return words;
}

// The first test is only for speed: it settles most bytes.
bool splits_words(char c) { return uint8_t(c) <= ' ' && (is_blank(c) || c == '\r' || c == '\0'); }

}  // namespace

TextBlock::TextBlock(View lines) : words(own_symbols()) {
  for (size_t number = 0; !lines.empty(); ++number) {
    const View line = take_line(lines);
    const size_t earlier_tokens = tokens.size();
    bool has_symbols = false;
    for (size_t end = 0; end < line.size(); ++end) {
      const size_t begin = end;
      while (end < line.size() && !splits_words(line[end])) ++end;
      if (begin == end) continue;
      const Word word = words.add(line.substr(begin, end - begin));
      if (word >= kFirstWord) tokens.push_back(word);
      else has_symbols = true;
    }
    if (has_symbols) lines_with_symbols.push_back(number);
    if (tokens.size() == earlier_tokens) empty_lines.push_back(number);
    tokens.push_back(kSentenceEnd);
  }
  counts.resize(words.size());
  for (Word word : tokens) ++counts[word];
}

TrainingText::TrainingText(Spool& spool) : spool(spool), words(own_symbols()), counts(kFirstWord) {}

void TrainingText::add(const TextBlock& block) {
  token_count += block.tokens.size();
  if (token_count > UINT32_MAX) throw std::overflow_error("too many words");
  std::vector<Word> numbers(block.words.size());
  for (Word word = 0; word < numbers.size(); ++word) numbers[word] = words.add(block.words[word]);
  counts.resize(words.size());
  for (Word word = 0; word < numbers.size(); ++word) counts[numbers[word]] += block.counts[word];
  Cells tokens = block.tokens;
  for (Word& word : tokens) word = numbers[word];
  blocks.emplace_back(spool).append(tokens.data(), tokens.size());
}

// Divides the vocabulary into at most `bins` ranges that occur about equally often, and returns each word's range.
std::vector<uint32_t> TrainingText::word_ranges(size_t bins) const {
  std::vector<uint32_t> ranges;
  uint32_t range = 0;
  uint64_t in_range = 0;
  for (uint32_t count : counts) {
    if (in_range > token_count / bins) {
      ++range;
      in_range = 0;
    }
    ranges.push_back(range);
    in_range += count;
  }
  return ranges;
}

}  // namespace mtfeat
