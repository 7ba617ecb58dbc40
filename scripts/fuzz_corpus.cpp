// Feeds random and damaged corpora to the C++ of mtfeat.corpus. `make fuzz` runs it under sanitizers.

#include <cstdio>
#include <cstdlib>
#include <random>

#include "../mtfeat/corpus/native/bitext.cpp"
#include "../mtfeat/corpus/native/diagonal_model.cpp"
#include "../mtfeat/corpus/native/extractor.cpp"
#include "../mtfeat/corpus/native/fertility_model.cpp"
#include "../mtfeat/corpus/native/grammars.cpp"
#include "../mtfeat/corpus/native/input_text.cpp"
#include "../mtfeat/corpus/native/lexicon.cpp"
#include "../mtfeat/corpus/native/link_sampler.cpp"
#include "../mtfeat/corpus/native/phrase_pairs.cpp"
#include "../mtfeat/corpus/native/phrase_scores.cpp"
#include "../mtfeat/corpus/native/phrase_table.cpp"
#include "../mtfeat/corpus/native/rules.cpp"
#include "../mtfeat/corpus/native/scanner.cpp"
#include "../mtfeat/corpus/native/source_phrase.cpp"
#include "../mtfeat/corpus/native/suffix_array.cpp"
#include "../mtfeat/corpus/native/symmetrise.cpp"
#include "../mtfeat/corpus/native/table_builder.cpp"
#include "../mtfeat/corpus/native/target_counts.cpp"
#include "../mtfeat/corpus/native/text.cpp"
#include "../mtfeat/corpus/native/word_codes.cpp"

using namespace corpus;

namespace {

std::mt19937 generator(0);

uint32_t below(uint32_t limit) { return generator() % limit; }

std::string word() { return std::string(1, static_cast<char>('a' + below(8))); }

std::string sentence(uint32_t length) {
  std::string line;
  while (length--) line += word() + ' ';
  return line + '\n';
}

// Returns a copy with no room after it, so that reading past its end is caught.
std::vector<char> damaged(std::string text) {
  constexpr std::string_view kBytes("0123456789--  \t\n\r+x\0\xff", 21);
  for (uint32_t edits = below(8) ? 0 : 1 + below(3); edits--;) {
    text.replace(below(text.size()), below(2), 1 + below(2) * below(7), kBytes[below(kBytes.size())]);
  }
  if (text.back() != '\n') text += '\n';
  return {text.begin(), text.end()};
}

template <class Store>
auto fill(Store& store, const std::string& text) {
  const std::vector<char> bytes = damaged(text);
  return store.add({bytes.data(), bytes.size()});
}

std::vector<Word> all_words(const FinishedText& text) {
  std::vector<Word> words(text.vocabulary.size() - kFirstWord);
  std::iota(words.begin(), words.end(), kFirstWord);
  return words;
}

size_t extract_grammars(const Bitext& bitext, const SuffixArray& suffixes, const Lexicon& lexicon, const Sentences& input) {
  const WordCodes codes(bitext.source);
  const RuleIndex index(bitext, suffixes, codes, lexicon, {1 + below(9), 1 + below(6), below(3)}, {}, {});
  InputBatch batch(index, input);
  batch.extract(batch.input.words);
  std::string buffer;
  GrammarWriter(bitext).write(slice_of(batch.grammar(0)), buffer);
  GrammarStore store(bitext);
  store.add(batch, 1 + below(3));
  return store.rules.table.rules.size;
}

size_t extract_phrases(const Bitext& bitext, const SuffixArray& suffixes, const Lexicon& lexicon, const Sentences& input) {
  const PhrasePairs pairs(bitext, 1 + below(kMaxSpan));
  const PhraseTableIndex index(pairs, suffixes, lexicon, 1 + below(9), {}, {});
  PhraseTable table(index, input, nullptr);
  table.extract(table.input.words);
  table.gather();
  table.target_counts.count(pairs, 0, bitext.source.sentences());
  ScoredPairs scored(table, 0, table.entries.size(), pairs.count_counts(suffixes, all_words(bitext.source)));
  scored.lines();
  scored.take_logarithms();
  PhraseStore store(table);
  store.add(scored);
  return store.phrases.table.rules.size;
}

size_t extract(const Bitext& bitext) {
  SuffixArray suffixes(bitext.source);
  suffixes.sort(all_words(bitext.source));
  const Lexicon lexicon(bitext);
  Sentences input(2);
  for (auto& words : input) std::generate_n(std::back_inserter(words), below(below(10) ? 8 : 36), word);
  return extract_grammars(bitext, suffixes, lexicon, input) + extract_phrases(bitext, suffixes, lexicon, input);
}

void align(const Text& source, const Text& target, const Alignment& other) {
  for (size_t pair = 0; pair < source.sentences(); ++pair) {
    if (!source.length(pair)) return;
  }
  DiagonalModel aligner(source, target);
  for (int iteration = 0; iteration < 3; ++iteration, aligner.maximise()) {
    for (const auto& [begin, end] : aligner.parts()) aligner.expect(begin, end);
  }
  symmetrise(aligner.alignment(false), other, 0, source.sentences());
  FertilityModel model(source, target, aligner);
  model.count();
  model.sample(0, source.sentences(), 2);
  model.count();
  model.decode(0, source.sentences(), 2);
  symmetrise(model.alignment(false), aligner.alignment(false), 0, source.sentences());
}

// The number of rules, or nothing if the corpus is refused.
std::optional<size_t> run_case() {
  std::string source_lines, target_lines, alignment_lines;
  for (uint32_t pairs = 1 + below(4); pairs--; alignment_lines += '\n') {
    const uint32_t sources = below(below(10) ? 8 : 40), targets = sources + below(3);
    source_lines += sentence(sources);
    target_lines += sentence(targets);
    for (uint32_t i = 0; i < sources; ++i) {
      if (below(6)) alignment_lines += std::to_string(i) + '-' + std::to_string(below(8) ? i : below(targets)) + ' ';
    }
  }
  Text source, target;
  Alignment alignment;
  fill(source, source_lines);
  fill(target, target_lines);
  if (fill(alignment, alignment_lines)) return std::nullopt;
  if (alignment.sentences() != source.sentences() || alignment.sentences() != target.sentences()) return std::nullopt;
  align(source, target, alignment);
  Bitext bitext(source, target, alignment, 1 + below(kMaxSpan));
  if (bitext.link(alignment, 0, alignment.sentences())) return std::nullopt;
  bitext.short_pairs();
  return extract(bitext);
}

}  // namespace

int main(int argc, char** argv) {
  const int cases = argc > 1 ? std::atoi(argv[1]) : 1000;
  size_t refused = 0, rules = 0;
  for (int index = 0; index < cases; ++index) {
    const auto result = run_case();
    refused += !result;
    rules += result.value_or(0);
  }
  std::printf("%d cases, %zu refused, %zu rules\n", cases, refused, rules);
}
