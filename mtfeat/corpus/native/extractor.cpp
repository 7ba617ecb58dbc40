// Extracts the input's hierarchical rules, by growing each source side word by word as extractor.h describes.
#include "extractor.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace corpus {

RuleIndex::RuleIndex(const Bitext& bitext, const SuffixArray& suffixes, const WordCodes& codes, const Lexicon& lexicon,
                     Limits limits, const std::vector<Word>& unwritable_sources,
                     const std::vector<Word>& unwritable_targets)
    : bitext(bitext), suffixes(suffixes), codes(codes), lexicon(lexicon), limits(limits),
      unwritable_sources(mark_words(bitext.source, unwritable_sources)),
      unwritable_targets(mark_words(bitext.target, unwritable_targets)) {
  if (limits.samples < 1 || limits.symbols < 1 || limits.nonterminals > 2) {
    throw std::invalid_argument("a limit is out of range");
  }
}

// One thread's depth-first walk through the patterns that start with a word. A pattern is a source side without its
// leading and trailing nonterminals: "the [X] of" is that of "[X] the [X] of" too.
class Search {
 public:
  Search(InputBatch& batch, Scanner& scanner)
      : batch_(batch), input_(batch.input), limits_(batch.index.limits), max_span_(batch.index.bitext.max_span()),
        scanner_(scanner), builder_(batch.index.bitext, batch.index.lexicon, batch.index.unwritable_targets) {}

  void extract(Word word) {
    std::vector<Occurrence> in_input;
    for (Position at : input_.positions(word)) in_input.push_back({at, 1});
    if (in_input.empty()) return;
    visit({1, 0}, slice_of(in_input), scanner_.start(word));
  }

  // Builds the rules of the group that still waits, and gives up all that were found.
  Arena finish() {
    build_group();
    return std::move(arena_);
  }

 private:
  static constexpr size_t kGroupSamples = 256;

  // How many symbols a pattern has, and how many of them are nonterminals.
  struct Shape {
    uint32_t symbols;
    uint32_t nonterminals;
  };
  struct Pattern {
    Shape shape;
    size_t samples;   // how many it has of its group's `samples`
    size_t in_input;  // and of its group's `in_input`
  };
  // A pattern with its edges.
  struct Side {
    Edges edges;
    size_t samples;  // how many
    Slice<Occurrence> in_input;
    Span rules;  // the builder's numbers for those that the samples give
  };
  // Most patterns are rare. They wait in a group until their samples are enough to be fetched from memory together.
  struct Group {
    std::vector<Pattern> patterns;
    std::vector<Occurrence> samples;
    std::vector<Occurrence> in_input;
  };

  bool allows(Shape shape, uint32_t more_nonterminals, uint32_t more_words) const {
    return shape.symbols + more_nonterminals + more_words <= limits_.symbols &&
           shape.nonterminals + more_nonterminals <= limits_.nonterminals;
  }

  // Samples a pattern's occurrences, and goes on to each pattern that has one more word.
  void visit(Shape shape, Slice<Occurrence> in_input, Matches in_corpus) {
    const size_t earlier_samples = group_.samples.size();
    scanner_.sample(in_corpus, limits_.samples, group_.samples);
    group_.patterns.push_back({shape, group_.samples.size() - earlier_samples, in_input.size});
    group_.in_input.insert(group_.in_input.end(), in_input.begin(), in_input.end());
    if (group_.samples.size() >= kGroupSamples) build_group();
    if (!allows(shape, 0, 1)) return;

    std::vector<Occurrence> longer_in_input;
    std::vector<Extension> extensions = extend_in_input(in_input, allows(shape, 1, 1), longer_in_input);
    if (extensions.empty()) return;
    scanner_.scan(in_corpus, extensions);
    in_corpus = {};
    for (Extension& each : extensions) {
      const Shape longer{shape.symbols + each.after_nonterminal + 1, shape.nonterminals + each.after_nonterminal};
      if (each.in_corpus.size()) visit(longer, each.in_input, std::move(each.in_corpus));
    }
  }

  // The extensions come in the order of their words, so that a grammar does not depend on the rest of the batch.
  // They point into `longer`.
  std::vector<Extension> extend_in_input(Slice<Occurrence> pattern, bool takes_nonterminal, std::vector<Occurrence>& longer) {
    steps_.clear();
    for (Occurrence each : pattern) {
      const Word* const words = &input_.tokens[each.start];
      const uint32_t length = each.length();
      const uint32_t stop = takes_nonterminal ? max_span_ : std::min(max_span_, length + 1);
      for (uint32_t offset = length; offset < stop && words[offset] != kBoundary; ++offset) {
        if (words[offset] != kNoWord) steps_.emplace_back(offset > length, words[offset], each.start, each.words | 1u << offset);
      }
    }
    std::sort(steps_.begin(), steps_.end());
    std::vector<Extension> extensions;
    extensions.reserve(steps_.size());
    longer.reserve(steps_.size());
    for (const auto& [after_nonterminal, word, start, words] : steps_) {
      longer.push_back({start, words});
      if (extensions.empty() || extensions.back().word != word || extensions.back().after_nonterminal != after_nonterminal) {
        extensions.push_back({after_nonterminal, word, {&longer.back(), 0}, {}});
      }
      ++extensions.back().in_input.size;
    }
    return extensions;
  }

  void build_group() {
    builder_.start(slice_of(group_.samples));
    Slice<Occurrence> samples{group_.samples.data(), 0};
    Slice<Occurrence> in_input{group_.in_input.data(), 0};
    sides_.clear();
    for (const Pattern& pattern : group_.patterns) {
      samples = {samples.end(), pattern.samples};
      in_input = {in_input.end(), pattern.in_input};
      builder_.choose(samples);
      for (Edges edges : {Edges{false, false}, {true, false}, {false, true}, {true, true}}) {
        if (!allows(pattern.shape, edges.left + edges.right, 0)) continue;
        const auto has_room = [&](Occurrence match) { return fits(match, edges); };
        if (std::none_of(in_input.begin(), in_input.end(), has_room)) continue;
        sides_.push_back({edges, samples.size, in_input, builder_.locate(edges)});
      }
    }
    builder_.project();
    for (const Side& side : sides_) build(side);
    group_.patterns.clear();
    group_.samples.clear();
    group_.in_input.clear();
  }

  // Whether the sentence has room for nonterminals at these edges of a match.
  bool fits(Occurrence match, Edges edges) const {
    const bool is_short_enough = match.length() + edges.left + edges.right <= max_span_;
    const bool lacks_left = edges.left && input_.tokens[match.start - 1] == kBoundary;
    const bool lacks_right = edges.right && input_.tokens[match.end()] == kBoundary;
    return is_short_enough && !lacks_left && !lacks_right;
  }

  // Gives the source side's rules to each sentence that has room for it.
  void build(const Side& side) {
    const std::vector<Symbol>& source = source_side(side.in_input[0], side.edges);
    const SideRules* const rules = builder_.build(source, side.samples, side.rules, arena_);
    if (!rules) return;
    uint32_t served = UINT32_MAX;  // the last sentence that got them
    for (Occurrence match : side.in_input) {
      if (!fits(match, side.edges) || input_.sentence_at[match.start] == served) continue;
      batch_.sides_at_[match.start].push_back(rules);
      served = input_.sentence_at[match.start];
    }
  }

  const std::vector<Symbol>& source_side(Occurrence in_input, Edges edges) {
    source_.clear();
    Symbol nonterminals = 0;
    if (edges.left) source_.push_back(nonterminals++);
    for (uint32_t rest = in_input.words; rest; rest &= rest - 1) {
      const uint32_t offset = __builtin_ctz(rest);
      if (offset && !(in_input.words >> (offset - 1) & 1)) source_.push_back(nonterminals++);
      source_.push_back(input_.tokens[in_input.start + offset]);
    }
    if (edges.right) source_.push_back(nonterminals);
    return source_;
  }

  InputBatch& batch_;
  const InputText& input_;
  const Limits limits_;
  const uint32_t max_span_;
  Scanner& scanner_;
  RuleBuilder builder_;
  Arena arena_;
  Group group_;
  std::vector<Side> sides_;  // of the group
  std::vector<std::tuple<bool, Word, Position, uint32_t>> steps_;  // an extension, and one occurrence of it
  std::vector<Symbol> source_;
};

InputBatch::InputBatch(const RuleIndex& index, const Sentences& sentences)
    : index(index), input(sentences, index.suffixes, index.unwritable_sources), sides_at_(input.tokens.size()) {}

void InputBatch::extract(const std::vector<Word>& words) {
  if (words.empty()) return;
  std::unique_ptr<Scanner> scanner = borrow_scanner();
  Search search(*this, *scanner);
  for (Word word : words) search.extract(word);
  Arena arena = search.finish();
  finish_words(words.size(), std::move(arena), std::move(scanner));
}

std::unique_ptr<Scanner> InputBatch::borrow_scanner() {
  const std::lock_guard lock(mutex_);
  if (idle_scanners_.empty()) return std::make_unique<Scanner>(index.bitext, index.suffixes, index.codes);
  std::unique_ptr<Scanner> scanner = std::move(idle_scanners_.back());
  idle_scanners_.pop_back();
  return scanner;
}

void InputBatch::finish_words(size_t count, Arena arena, std::unique_ptr<Scanner> scanner) {
  const std::lock_guard lock(mutex_);
  arenas_.push_back(std::move(arena));
  idle_scanners_.push_back(std::move(scanner));
  words_done_ += count;
  if (words_done_ >= input.words.size()) idle_scanners_.clear();
}

size_t InputBatch::count_rules() const {
  size_t count = 0;
  for (const auto& sides : sides_at_) {
    for (const SideRules* side : sides) count += side->rules.size;
  }
  return count;
}

std::vector<const SideRules*> InputBatch::grammar(size_t sentence) const {
  std::vector<const SideRules*> sides;
  const Position end = input.starts.at(sentence + 1);
  for (Position at = input.starts[sentence]; at < end; ++at) {
    sides.insert(sides.end(), sides_at_[at].begin(), sides_at_[at].end());
  }
  return sides;
}

}  // namespace corpus
