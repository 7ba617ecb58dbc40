#include "extractor.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace corpus {

namespace {

constexpr size_t kPrefetchDistance = 16;
constexpr size_t kLongList = 2048;     // of occurrences; a shorter one is simply scanned
constexpr size_t kCommonShare = 1024;  // a word is common if it is one token in so many

std::vector<bool> marks(const std::vector<Word>& words, size_t size) {
  std::vector<bool> marked(size);
  for (Word word : words) marked.at(word) = true;
  return marked;
}

}  // namespace

RuleIndex::RuleIndex(const Bitext& bitext, Concordance& concordance, Lexicon& lexicon, Limits limits,
                     const std::vector<Word>& unwritable_sources, const std::vector<Word>& unwritable_targets)
    : bitext_(bitext), concordance_(concordance), limits_(limits), lexicon_(lexicon),
      unwritable_sources_(marks(unwritable_sources, bitext.source.vocabulary.size())),
      unwritable_targets_(marks(unwritable_targets, bitext.target.vocabulary.size())),
      kept_(bitext.source.vocabulary.size()) {
  if (limits.samples < 1 || limits.symbols < 1 || limits.nonterminals > 2) {
    throw std::invalid_argument("a limit is out of range");
  }
}

void RuleIndex::prepare(Word word) {
  const uint32_t size = concordance_.first.at(word + 1) - concordance_.first[word];
  if (word < kFirstWord || lexicon_.has_word(word)) return;
  Position* const positions = concordance_.positions.data() + concordance_.first[word];
  lexicon_.add_word(word, positions, positions + size);
  sort_suffixes(bitext_.source.tokens, positions, size);
}

bool RuleIndex::keep(Matches& matches, Word last) const {
  if (room_ <= 0 || count(last) * kCommonShare < bitext_.source.tokens.size()) return false;
  matches.occurrences.shrink_to_fit();
  room_ -= matches.occurrences.size() + sizeof(Matches);
  return matches.is_kept = true;
}

std::shared_ptr<Matches> RuleIndex::matches(Word word) const {
  if (kept_[word]) return kept_[word];
  const auto found = std::make_shared<Matches>();
  found->occurrences.reserve(count(word));
  for (uint32_t index = concordance_.first[word]; index < concordance_.first[word + 1]; ++index) {
    found->occurrences.push_back({concordance_.positions[index], 1});
  }
  if (keep(*found, word)) kept_[word] = found;
  return found;
}

// One thread's walk through the cores (see rules.h) that start with a word.
class Search {
 public:
  struct Core {
    uint32_t symbols, nonterminals;
    std::vector<Occurrence> in_input;
    std::shared_ptr<Matches> in_corpus;
  };

  explicit Search(InputBatch& batch)
      : batch_(batch), extractor_(batch.extractor_), bitext_(extractor_.bitext_), limits_(extractor_.limits_),
        builder_(bitext_, extractor_.lexicon_, extractor_.unwritable_targets_),
        child_of_(bitext_.source.vocabulary.size()) {}

  void visit(Core core, std::list<SideRules>& store) {
    sample(core.in_corpus->occurrences);
    for (Edges edges : {Edges{false, false}, {true, false}, {false, true}, {true, true}}) {
      if (allowed(core, edges.left + edges.right, 0)) extract(core, edges, store);
    }
    for (bool after_nonterminal : {false, true}) {
      if (!allowed(core, after_nonterminal, 1)) continue;
      for (Core& child : extensions(core, after_nonterminal)) {
        if (!child.in_corpus->occurrences.empty()) visit(std::move(child), store);
      }
    }
  }

 private:
  bool allowed(const Core& core, uint32_t nonterminals, uint32_t words) const {
    return core.symbols + nonterminals + words <= limits_.symbols &&
           core.nonterminals + nonterminals <= limits_.nonterminals;
  }

  // Evenly spaced, so the result depends on no seed.
  void sample(const std::vector<Occurrence>& occurrences) {
    const double step = std::max(1.0, static_cast<double>(occurrences.size()) / limits_.samples);
    samples_.clear();
    for (double at = 0; at < occurrences.size() && samples_.size() < limits_.samples; at += step) {
      samples_.push_back(occurrences[static_cast<size_t>(at + 0.5)]);
      bitext_.prefetch(samples_.back().start);
    }
  }

  // Gives the source side's rules to each sentence that has room for it.
  void extract(const Core& core, Edges edges, std::list<SideRules>& store) {
    const SideRules* group = nullptr;
    uint32_t served = UINT32_MAX;
    for (Occurrence match : core.in_input) {
      const bool fits = match.length() + edges.left + edges.right <= bitext_.max_span &&
                        !(edges.left && batch_.tokens_[match.start - 1] == kBoundary) &&
                        !(edges.right && batch_.tokens_[match.end()] == kBoundary);
      if (!fits || batch_.sentence_at_[match.start] == served) continue;
      if (!group) {
        SideRules built = builder_.build(samples_, edges);
        if (built.size() == 0) return;
        group = &store.emplace_back(std::move(built));
      }
      batch_.groups_at_[match.start].push_back(group);
      served = batch_.sentence_at_[match.start];
    }
  }

  // Calls `found` with each word that can come next, directly or after a nonterminal, and the longer occurrence.
  template <class Found>
  void scan(const std::vector<Word>& tokens, const std::vector<Occurrence>& occurrences, bool after_nonterminal,
            Found found) const {
    for (size_t index = 0; index < occurrences.size(); ++index) {
      if (index + kPrefetchDistance < occurrences.size()) {
        const size_t ahead = occurrences[index + kPrefetchDistance].start;
        __builtin_prefetch(&tokens[ahead]);
        __builtin_prefetch(&tokens[std::min(ahead + bitext_.max_span, tokens.size()) - 1]);
      }
      const Occurrence occurrence = occurrences[index];
      const Word* const words = &tokens[occurrence.start];
      const uint32_t length = occurrence.length();
      if (words[length] == kBoundary) continue;
      const uint32_t stop = after_nonterminal ? bitext_.max_span : std::min(bitext_.max_span, length + 1);
      for (uint32_t offset = length + after_nonterminal; offset < stop && words[offset] != kBoundary; ++offset) {
        found(words[offset], Occurrence{occurrence.start, occurrence.words | 1u << offset});
      }
    }
  }

  // The occurrences that one of the words follows closely, if these are rare enough for that to pay.
  const std::vector<Occurrence>& near(const std::vector<Occurrence>& occurrences, const std::vector<Word>& words) {
    size_t total = 0;
    for (Word word : words) total += extractor_.count(word);
    const size_t size = bitext_.source.tokens.size();
    const size_t span = bitext_.max_span;
    if (occurrences.size() < kLongList || total > 2 * occurrences.size() || 2 * total * span > size) return occurrences;
    const Concordance& concordance = extractor_.concordance_;
    starts_.assign(size / 32 + 2, 0);
    for (Word word : words) {
      for (uint32_t index = concordance.first[word]; index < concordance.first[word + 1]; ++index) {
        const size_t first = std::max<size_t>(concordance.positions[index], span) - span;
        const uint64_t bits = ((uint64_t{1} << span) - 1) << first % 32;
        starts_[first / 32] |= static_cast<uint32_t>(bits);
        starts_[first / 32 + 1] |= static_cast<uint32_t>(bits >> 32);
      }
    }
    near_.clear();
    for (Occurrence each : occurrences) {
      if (starts_[each.start / 32] >> each.start % 32 & 1) near_.push_back(each);
    }
    return near_;
  }

  // In the order of their last words, so that a grammar does not depend on the rest of the batch.
  std::vector<Core> extensions(const Core& core, bool after_nonterminal) {
    std::vector<Word> words;
    scan(batch_.tokens_, core.in_input, after_nonterminal, [&](Word word, Occurrence) {
      if (word != kNoWord && !std::exchange(child_of_[word], 1)) words.push_back(word);
    });
    if (words.empty()) return {};
    std::sort(words.begin(), words.end());
    std::vector<Core> children(words.size(),
                               Core{core.symbols + after_nonterminal + 1, core.nonterminals + after_nonterminal, {}, {}});
    for (uint32_t index = 0; index < words.size(); ++index) child_of_[words[index]] = index + 1;
    scan(batch_.tokens_, core.in_input, after_nonterminal, [&](Word word, Occurrence longer) {
      if (child_of_[word]) children[child_of_[word] - 1].in_input.push_back(longer);
    });
    Matches& parent = *core.in_corpus;
    std::vector<Word> unknown;
    for (uint32_t index = 0; index < words.size(); ++index) {
      const auto kept = parent.longer.find({after_nonterminal, words[index]});
      const bool is_known = kept != parent.longer.end();
      children[index].in_corpus = is_known ? kept->second : std::make_shared<Matches>();
      if (is_known) child_of_[words[index]] = 0;
      if (!is_known) unknown.push_back(words[index]);
    }
    if (unknown.empty()) return children;
    // Matches are gathered without a branch, which would be mispredicted about once an occurrence.
    size_t pending = 0;
    const auto flush = [&] {
      for (size_t index = 0; index < pending; ++index) {
        children[matches_[index].first - 1].in_corpus->occurrences.push_back(matches_[index].second);
      }
      pending = 0;
    };
    scan(bitext_.source.tokens, near(parent.occurrences, unknown), after_nonterminal, [&](Word word, Occurrence longer) {
      const uint32_t child = child_of_[word];
      matches_[pending] = {child, longer};
      pending += child != 0;
      if (pending == matches_.size()) flush();
    });
    flush();
    for (Word word : unknown) {
      const auto& found = children[std::exchange(child_of_[word], 0) - 1].in_corpus;
      if (parent.is_kept && parent.occurrences.size() >= kLongList && extractor_.keep(*found, word)) {
        parent.longer[{after_nonterminal, word}] = found;
      }
    }
    return children;
  }

  InputBatch& batch_;
  const RuleIndex& extractor_;
  const Bitext& bitext_;
  const Limits limits_;
  RuleBuilder builder_;
  std::vector<uint32_t> child_of_;  // by word: 1 + the number of the extension that it makes, or 0
  std::array<std::pair<uint32_t, Occurrence>, 512> matches_;
  std::vector<Occurrence> samples_, near_;
  std::vector<uint32_t> starts_;  // a bit for each position in the corpus
};

InputBatch::InputBatch(const RuleIndex& extractor, const std::vector<std::vector<std::string>>& sentences)
    : extractor_(extractor) {
  for (const auto& sentence : sentences) {
    for (const std::string& spelling : sentence) {
      Word word = extractor.bitext_.source.find(spelling);
      if (extractor.unwritable_sources_[word]) word = kNoWord;
      if (word != kNoWord) word_positions_.emplace_back(word, static_cast<Position>(tokens_.size()));
      tokens_.push_back(word);
    }
    tokens_.push_back(kBoundary);
    sentence_at_.resize(tokens_.size(), static_cast<uint32_t>(starts_.size() - 1));
    starts_.push_back(static_cast<Position>(tokens_.size()));
  }
  std::sort(word_positions_.begin(), word_positions_.end());
  owned_.resize(tokens_.size());
  groups_at_.resize(tokens_.size());
}

std::vector<Word> InputBatch::words() const {
  std::vector<Word> words;
  for (const auto& entry : word_positions_) {
    if (words.empty() || words.back() != entry.first) words.push_back(entry.first);
  }
  std::sort(words.begin(), words.end(), [&](Word a, Word b) { return extractor_.count(a) > extractor_.count(b); });
  return words;
}

void InputBatch::extract(const std::vector<Word>& words) {
  for (const auto& entry : word_positions_) {
    if (!extractor_.lexicon_.has_word(entry.first)) throw std::logic_error("a word is not prepared");
  }
  Search search(*this);
  for (Word word : words) {
    Search::Core core{1, 0, {}, {}};
    auto entry = std::lower_bound(word_positions_.begin(), word_positions_.end(), std::pair<Word, Position>(word, 0));
    for (; entry != word_positions_.end() && entry->first == word; ++entry) core.in_input.push_back({entry->second, 1});
    if (core.in_input.empty()) continue;
    core.in_corpus = extractor_.matches(word);
    std::list<SideRules>& store = owned_[core.in_input.front().start];
    search.visit(std::move(core), store);
  }
}

size_t InputBatch::write_grammar(size_t sentence, std::string& out) const {
  size_t rules = 0;
  out.clear();
  for (Position end = starts_.at(sentence + 1), at = starts_[sentence]; at < end; ++at) {
    for (const SideRules* group : groups_at_[at]) {
      group->append_lines(out);
      rules += group->size();
    }
  }
  return rules;
}

}  // namespace corpus
