#include "phrases.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace corpus {

namespace {

constexpr double kOrientationPrior = 0.5;  // added to each count, as in Moses's training
constexpr size_t kCommon = 200;            // occurrences, from which a phrase's pairs are worth keeping

uint64_t hash_phrase(const Text& text, Span span, uint64_t hash = 0) {
  for (Position at = span.begin; at < span.end; ++at) hash = extend_hash(hash, text.tokens[at]);
  return hash | 1;  // 0 marks a free slot
}

// With the separator that follows it, so that phrases sort as their lines do.
std::string field(const Text& text, Span span) {
  std::string words;
  for (Position at = span.begin; at < span.end; ++at) (words += text.vocabulary[text.tokens[at]]) += ' ';
  return words + "||| ";
}

void append_score(std::string& out, double value) {
  char buffer[32];
  out.append(buffer, std::to_chars(buffer, buffer + sizeof buffer, value, std::chars_format::general, 6).ptr);
  out += ' ';
}

// Moses scores with word tables that it has printed with seven decimals, which shows in rare words.
double as_printed(double probability) {
  const double rounded = double(std::nearbyint(probability * 1e7L) / 1e7L);
  return rounded ? rounded : probability;
}

// By count. They never exceed 1, and never fall as the count grows.
std::array<double, 9> good_turing_discounts(const CountsOfCounts& seen) {
  std::array<double, 9> discounts{0.01};
  for (size_t count = 1; count < discounts.size(); ++count) {
    const double discount = (count + 1.0) / count * (seen[count + 1] + 0.1) / (seen[count] + 0.1);
    discounts[count] = std::clamp(discount, discounts[count - 1], 1.0);
  }
  return discounts;
}

}  // namespace

PhrasePairs::PhrasePairs(const Bitext& bitext, const Concordance& concordance)
    : bitext(bitext), concordance(concordance) {
  aligned_spans_[kSource].assign(bitext.source.tokens.size(), kUnaligned);
  aligned_spans_[kTarget].assign(bitext.target.tokens.size(), kUnaligned);
  auto add_point = [&](Position source, Position target) {
    Span& forward = aligned_spans_[kSource][source];
    Span& backward = aligned_spans_[kTarget][target];
    forward = {std::min(forward.begin, target), std::max(forward.end, target + 1)};
    backward = {std::min(backward.begin, source), std::max(backward.end, source + 1)};
  };
  for (size_t sentence = 0; sentence <= bitext.source.sentences(); ++sentence)
    add_point(bitext.source.starts[sentence] - 1, bitext.target.starts[sentence] - 1);
  for (Position at = 0; at + 1 < bitext.source.tokens.size(); ++at)
    for (const Position* target = bitext.partners_begin(at); target != bitext.partners_end(at); ++target)
      add_point(at, *target);
}

template <class Visit>
void PhrasePairs::partners(Side side, Span span, Visit visit) const {
  const Span* own = aligned_spans_[side].data();
  const Span* other = aligned_spans_[1 - side].data();
  Span core = kUnaligned;
  for (Position at = span.begin; at < span.end; ++at)
    core = {std::min(core.begin, own[at].begin), std::max(core.end, own[at].end)};
  if (!core.end || core.end - core.begin > bitext.max_span) return;
  for (Position at = core.begin; at < core.end; ++at)
    if (other[at].begin < span.begin || other[at].end > span.end) return;
  for (Position begin = core.begin; core.end - begin <= bitext.max_span; --begin) {
    for (Position end = core.end; end - begin <= bitext.max_span; ++end) {
      visit(Span{begin, end});
      if (other[end].end) break;
    }
    if (other[begin - 1].end) break;
  }
}

std::vector<Span> PhrasePairs::targets(Span source) const {
  std::vector<Span> found;
  partners(kSource, source, [&](Span target) { found.push_back(target); });
  return found;
}

template <class Visit>
void PhrasePairs::target_phrases(size_t sentence, Visit visit) const {
  const Text& text = bitext.target;
  const Position stop = text.starts[sentence + 1] - 1;
  for (Position begin = text.starts[sentence]; begin < stop; ++begin) {
    for (Position end = begin + 1; end <= std::min(stop, begin + bitext.max_span); ++end) {
      uint32_t count = 0;
      partners(kTarget, {begin, end}, [&](Span) { ++count; });
      if (count) visit(hash_phrase(text, {begin, end}), count);
    }
  }
}

std::pair<std::vector<uint64_t>, std::vector<uint32_t>> PhrasePairs::target_counts() const {
  std::vector<std::pair<uint64_t, uint32_t>> all;
  for (size_t sentence = 0; sentence < bitext.target.sentences(); ++sentence)
    target_phrases(sentence, [&](uint64_t hash, uint32_t count) { all.emplace_back(hash, count); });
  std::sort(all.begin(), all.end());
  std::vector<uint64_t> hashes;
  std::vector<uint32_t> counts;
  for (const auto& [hash, count] : all) {
    if (hashes.empty() || hashes.back() != hash) {
      hashes.push_back(hash);
      counts.push_back(0);
    }
    counts.back() += count;
  }
  return {std::move(hashes), std::move(counts)};
}

bool PhrasePairs::is_aligned(Position source, Position target) const {
  const Span aligned = aligned_spans_[kSource][source];
  if (target < aligned.begin || target >= aligned.end) return false;
  return target == aligned.begin || std::binary_search(bitext.partners_begin(source), bitext.partners_end(source), target);
}

CountsOfCounts PhrasePairs::count_counts(const std::vector<Word>& words) const {
  CountsOfCounts seen{};
  std::vector<uint64_t> hashes;
  for (Word word : words) {
    hashes.clear();
    for (uint32_t index = concordance.first.at(word); index < concordance.first.at(word + 1); ++index) {
      const Position begin = concordance.positions[index];
      for (Position last = begin; last - begin < bitext.max_span && bitext.source.tokens[last] != kBoundary; ++last) {
        const uint64_t source = extend_hash(hash_phrase(bitext.source, {begin, last + 1}), kBoundary);
        partners(kSource, {begin, last + 1},
                 [&](Span target) { hashes.push_back(hash_phrase(bitext.target, target, source)); });
      }
    }
    std::sort(hashes.begin(), hashes.end());
    for (size_t begin = 0, end = 0; begin < hashes.size(); begin = end) {
      while (end < hashes.size() && hashes[end] == hashes[begin]) ++end;
      if (end - begin < seen.size()) ++seen[end - begin];
    }
  }
  return seen;
}

PhraseTable::PhraseTable(const PhrasePairs& pairs, Lexicon& lexicon,
                         const std::vector<std::vector<std::string>>& sentences, uint32_t max_targets,
                         const std::vector<Word>& unwritable_sources, const std::vector<Word>& unwritable_targets)
    : pairs_(pairs), bitext_(pairs.bitext), lexicon_(lexicon), max_targets_(max_targets),
      unwritable_targets_(bitext_.target.vocabulary.size()), input_positions_(bitext_.source.vocabulary.size()),
      by_first_word_(input_positions_.size()) {
  for (Word word : unwritable_targets) unwritable_targets_.at(word) = true;
  std::vector<bool> unwritable(input_positions_.size());
  for (Word word : unwritable_sources) unwritable.at(word) = true;
  for (const auto& sentence : sentences) {
    for (const std::string& spelling : sentence) {
      const Word word = bitext_.source.find(spelling);
      input_.push_back(unwritable[word] ? kNoWord : word);
      if (input_.back() != kNoWord) input_positions_[word].push_back(Position(input_.size() - 1));
    }
    input_.push_back(kNoWord);
  }
}

std::vector<Word> PhraseTable::words() const {
  std::vector<Word> words;
  for (Word word = 0; word < input_positions_.size(); ++word)
    if (!input_positions_[word].empty()) words.push_back(word);
  return words;
}

void PhraseTable::prepare(const std::vector<Word>& words) {
  const Concordance& index = pairs_.concordance;
  const Position* positions = index.positions.data();
  for (Word word : words)
    if (!lexicon_.has_word(word)) lexicon_.add_word(word, positions + index.first[word], positions + index.first[word + 1]);
}

void PhraseTable::extract(const std::vector<Word>& first_words) {
  const Concordance& index = pairs_.concordance;
  const Position* positions = index.positions.data();
  for (Word word : first_words)
    extract_with_extensions(input_positions_.at(word), {positions + index.first[word], positions + index.first[word + 1]},
                            1, by_first_word_[word]);
}

// The positions are where one phrase of `length` words starts. One scan finds those of all its extensions.
void PhraseTable::extract_with_extensions(const std::vector<Position>& in_input, const std::vector<Position>& in_corpus,
                                          uint32_t length, std::vector<Source>& found) const {
  Source source = cached_or_collected(in_corpus, length);
  if (!source.pairs.empty()) found.push_back(std::move(source));
  if (length == bitext_.max_span) return;
  std::map<Word, std::pair<std::vector<Position>, std::vector<Position>>> longer;
  for (Position at : in_input)
    if (input_[at + length] != kNoWord) longer[input_[at + length]].first.push_back(at);
  if (longer.empty()) return;
  for (Position at : in_corpus)
    if (const auto next = longer.find(bitext_.source.tokens[at + length]); next != longer.end())
      next->second.second.push_back(at);
  for (const auto& [word, positions] : longer)
    if (!positions.second.empty()) extract_with_extensions(positions.first, positions.second, length + 1, found);
}

void PhraseTable::use(PairCache& cache) {
  cache_ = &cache;
  cache.by_first_word_.resize(input_positions_.size());
}

PhraseTable::Source PhraseTable::cached_or_collected(const std::vector<Position>& positions, uint32_t length) const {
  if (!cache_ || positions.size() < kCommon) return collect(positions, length);
  auto& known = cache_->by_first_word_[bitext_.source.tokens[positions[0]]];
  const std::string text = field(bitext_.source, {positions[0], positions[0] + length});
  if (!known.count(text)) known.emplace(text, collect(positions, length));
  return known.at(text);
}

PhraseTable::Source PhraseTable::collect(const std::vector<Position>& positions, uint32_t length) const {
  std::vector<Occurrence> all;
  for (Position at : positions)
    pairs_.partners(PhrasePairs::kSource, {at, at + length},
                    [&](Span target) { all.push_back({hash_phrase(bitext_.target, target), at, target}); });
  std::sort(all.begin(), all.end(), [](const Occurrence& a, const Occurrence& b) { return a.hash < b.hash; });

  using Run = std::pair<const Occurrence*, const Occurrence*>;
  std::vector<Run> runs;
  for (const Occurrence *begin = all.data(), *end = begin, *last = begin + all.size(); begin != last; begin = end) {
    while (end != last && end->hash == begin->hash) ++end;
    const Word* words = bitext_.target.tokens.data();
    auto unwritable = [&](Word word) { return unwritable_targets_[word]; };
    if (std::none_of(words + begin->target.begin, words + begin->target.end, unwritable)) runs.emplace_back(begin, end);
  }
  if (runs.size() > max_targets_) {
    // Of equally frequent targets the shorter are kept: the longer mostly add unaligned words.
    auto rank = [](const Run& run) {
      return std::tuple(run.first - run.second, run.first->target.end - run.first->target.begin, run.first->hash);
    };
    std::nth_element(runs.begin(), runs.begin() + max_targets_, runs.end(),
                     [&](const Run& a, const Run& b) { return rank(a) < rank(b); });
    runs.resize(max_targets_);
  }
  Source source{field(bitext_.source, {positions[0], positions[0] + length}), length, all.size(), {}};
  source.pairs.reserve(runs.size());
  for (const auto& [begin, end] : runs) source.pairs.push_back(summarise(begin, end, length));
  return source;
}

PhraseTable::Pair PhraseTable::summarise(const Occurrence* begin, const Occurrence* end, uint32_t length) const {
  Pair pair{commonest_alignment(begin, end, length, PhrasePairs::kTarget), 0, 0, uint32_t(end - begin), {}};
  const Occurrence& source_example = commonest_alignment(begin, end, length, PhrasePairs::kSource);
  pair.source_weight = lexical_weight(source_example, length, PhrasePairs::kSource);
  pair.target_weight = lexical_weight(pair.example, length, PhrasePairs::kTarget);
  for (const Occurrence* each = begin; each != end; ++each) {
    const Position before = each->source - 1;
    const Position after = each->source + length;
    auto orientation = [&](Position monotone, Position swapped, Position target) {
      const bool in_order = pairs_.is_aligned(monotone, target);
      const bool crossed = pairs_.is_aligned(swapped, target);
      return in_order == crossed ? 2 : crossed;
    };
    ++pair.orientations[0][orientation(before, after, each->target.begin - 1)];
    ++pair.orientations[1][orientation(after, before, each->target.end)];
  }
  return pair;
}

PhraseTable::AlignedWords PhraseTable::aligned_words(const Occurrence& occurrence, uint32_t length,
                                                     PhrasePairs::Side side) const {
  AlignedWords sets{};
  for (uint32_t source = 0; source < length; ++source) {
    const Position at = occurrence.source + source;
    for (const Position* partner = bitext_.partners_begin(at); partner != bitext_.partners_end(at); ++partner) {
      const uint32_t target = *partner - occurrence.target.begin;
      if (side == PhrasePairs::kSource) sets[source] |= 1u << target;
      else sets[target] |= 1u << source;
    }
  }
  return sets;
}

// Moses breaks a tie for each direction apart: it takes the greater, comparing the words' alignment lists.
const PhraseTable::Occurrence& PhraseTable::commonest_alignment(const Occurrence* begin, const Occurrence* end,
                                                                uint32_t length, PhrasePairs::Side side) const {
  if (end - begin == 1) return *begin;
  struct Variant {
    AlignedWords sets;
    uint32_t count;
    const Occurrence* example;
  };
  std::vector<Variant> variants;
  for (const Occurrence* each = begin; each != end; ++each) {
    const AlignedWords sets = aligned_words(*each, length, side);
    auto known = std::find_if(variants.begin(), variants.end(), [&](const Variant& v) { return v.sets == sets; });
    if (known == variants.end()) variants.push_back({sets, 1, each});
    else ++known->count;
  }
  auto lesser_list = [](uint32_t a, uint32_t b) {
    while (a && b && (a & -a) == (b & -b)) {
      a &= a - 1;
      b &= b - 1;
    }
    return (a & -a) < (b & -b);
  };
  auto worse = [&](const Variant& a, const Variant& b) {
    if (a.count != b.count) return a.count < b.count;
    return std::lexicographical_compare(a.sets.begin(), a.sets.end(), b.sets.begin(), b.sets.end(), lesser_list);
  };
  return *std::max_element(variants.begin(), variants.end(), worse)->example;
}

// The product, over the words of `side`, of the mean probability of the word given each that it is aligned to.
double PhraseTable::lexical_weight(const Occurrence& occurrence, uint32_t length, PhrasePairs::Side side) const {
  const Word *source = &bitext_.source.tokens[occurrence.source], *target = &bitext_.target.tokens[occurrence.target.begin];
  const bool of_source = side == PhrasePairs::kSource;
  const AlignedWords sets = aligned_words(occurrence, length, side);
  double weight = 1;
  for (uint32_t word = 0; word < (of_source ? length : occurrence.target.end - occurrence.target.begin); ++word) {
    auto given = [&](Word other) {
      return as_printed(of_source ? lexicon_.source_probability(source[word], other)
                                  : lexicon_.target_probability(other, target[word]));
    };
    double sum = 0;
    for (uint32_t rest = sets[word]; rest; rest &= rest - 1) sum += given((of_source ? target : source)[__builtin_ctz(rest)]);
    weight *= sets[word] ? sum / __builtin_popcount(sets[word]) : given(kNoWord);
  }
  return weight;
}

size_t PhraseTable::slot(uint64_t hash) const {
  size_t index = hash >> 1 & (target_hashes_.size() - 1);
  while (target_hashes_[index] && target_hashes_[index] != hash) index = (index + 1) & (target_hashes_.size() - 1);
  return index;
}

std::vector<uint32_t> PhraseTable::gather() {
  for (std::vector<Source>& some : by_first_word_) std::move(some.begin(), some.end(), std::back_inserter(sources_));
  std::sort(sources_.begin(), sources_.end(), [](const Source& a, const Source& b) { return a.text < b.text; });
  std::vector<uint32_t> sizes;
  size_t total = 0;
  size_t slots = 2;
  for (const Source& source : sources_) total += sizes.emplace_back(source.pairs.size());
  while (slots <= total + total / 2) slots *= 2;
  target_hashes_.assign(slots, 0);
  target_counts_ = std::make_unique<std::atomic<uint32_t>[]>(slots);
  for (const Source& source : sources_)
    for (const Pair& pair : source.pairs) target_hashes_[slot(pair.example.hash)] = pair.example.hash;
  return sizes;
}

void PhraseTable::count_targets(size_t first_sentence, size_t last_sentence) {
  const Text& text = bitext_.target;
  std::vector<std::pair<uint64_t, uint32_t>> phrases;  // looked up apart, so that cache misses overlap
  for (size_t sentence = first_sentence; sentence < std::min(last_sentence, text.sentences()); ++sentence) {
    phrases.clear();
    pairs_.target_phrases(sentence, [&](uint64_t hash, uint32_t count) {
      phrases.emplace_back(hash, count);
      __builtin_prefetch(&target_hashes_[hash >> 1 & (target_hashes_.size() - 1)]);
    });
    for (const auto& [hash, count] : phrases)
      if (const size_t index = slot(hash); target_hashes_[index])
        target_counts_[index].fetch_add(count, std::memory_order_relaxed);
  }
}

bool PhraseTable::look_up_targets(const uint64_t* hashes, const uint32_t* counts, size_t size) {
  for (size_t index = 0; index < target_hashes_.size(); ++index) {
    if (!target_hashes_[index]) continue;
    const size_t found = std::lower_bound(hashes, hashes + size, target_hashes_[index]) - hashes;
    if (found == size || hashes[found] != target_hashes_[index]) return false;
    target_counts_[index] = counts[found];
  }
  return true;
}

std::pair<std::string, std::string> PhraseTable::lines(size_t begin, size_t end,
                                                       const std::optional<CountsOfCounts>& smoothing) const {
  const auto discounts = good_turing_discounts(smoothing.value_or(CountsOfCounts{}));
  std::string table, reordering;
  std::vector<std::pair<std::string, const Pair*>> sorted;
  for (size_t index = begin; index < std::min(end, sources_.size()); ++index) {
    const Source& source = sources_[index];
    sorted.clear();
    for (const Pair& pair : source.pairs) sorted.emplace_back(field(bitext_.target, pair.example.target), &pair);
    std::sort(sorted.begin(), sorted.end());
    for (const auto& [target, pair] : sorted) {
      const uint32_t target_count = target_counts_[slot(pair->example.hash)];
      const double count = pair->count * (smoothing && pair->count < discounts.size() ? discounts[pair->count] : 1);
      table += source.text;
      table += target;
      for (double score : {count / target_count, pair->source_weight, count / source.count, pair->target_weight})
        append_score(table, score);
      table += "||| ";
      const AlignedWords sets = aligned_words(pair->example, source.length, PhrasePairs::kTarget);
      for (uint32_t word = 0; word < sets.size(); ++word)
        for (uint32_t rest = sets[word]; rest; rest &= rest - 1)
          table += std::to_string(__builtin_ctz(rest)) + '-' + std::to_string(word) + ' ';
      table += "||| ";
      for (uint64_t each : {uint64_t{target_count}, source.count, uint64_t{pair->count}}) {
        table += std::to_string(each);
        table += ' ';
      }
      table += "||| |||\n";

      reordering += source.text;
      reordering += target;
      for (const auto& direction : pair->orientations)
        for (uint32_t seen : direction)
          append_score(reordering, (seen + kOrientationPrior) / (pair->count + 3 * kOrientationPrior));
      reordering.back() = '\n';
    }
  }
  return {std::move(table), std::move(reordering)};
}

}  // namespace corpus
