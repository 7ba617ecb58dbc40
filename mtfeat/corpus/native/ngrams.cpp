#include "ngrams.h"

#include <algorithm>
#include <stdexcept>

#include "decimal.h"

namespace corpus {

namespace {

constexpr size_t kLookAhead = 24;

void append_log(std::string& out, float probability) {
  append_decimal<6>(out, probability > 0 ? std::log10(probability) : -99);
}

}  // namespace

Ngrams::Ngrams(const Text& text) : text_(text), levels_(1), numbers_(text.tokens) {
  Concordance concordance(text);
  for (Word word = 0; word < text.vocabulary.size(); ++word) {
    levels_[0].entries.push_back({word, 0, 0, concordance.first[word + 1] - concordance.first[word]});
  }
  // The last boundary starts nothing. Without it, the boundary's count is the number of sentences.
  sorted_ = std::move(concordance.positions);
  sorted_.erase(sorted_.begin() + --levels_[0].entries[kBoundary].count);
}

void Ngrams::count_next_order() {
  if (numbers_.empty()) throw std::logic_error("counting has ended");
  const size_t offset = levels_.size();
  const std::vector<Entry>& contexts = levels_.back().entries;
  Level level;
  level.entries.reserve(sorted_.size());  // pages that stay untouched cost nothing
  std::vector<uint32_t> numbers(numbers_.size());
  std::vector<uint64_t> group;
  size_t read = 0;
  size_t written = 0;
  for (uint32_t context = 0; context < contexts.size(); ++context) {
    const size_t end = read + contexts[context].count;
    if (offset > 1 && contexts[context].word == kBoundary) read = end;
    // N-grams that share a context differ as their suffixes do, and sort as they do.
    for (group.clear(); read < end; ++read) {
      if (read + kLookAhead < sorted_.size()) {
        const Position ahead = sorted_[read + kLookAhead];
        __builtin_prefetch(&numbers_[ahead]);
        __builtin_prefetch(&numbers[ahead]);
        __builtin_prefetch(&text_.tokens[ahead]);
      }
      group.push_back(uint64_t{numbers_[sorted_[read] + 1]} << 32 | sorted_[read]);
    }
    std::sort(group.begin(), group.end());
    for (size_t member = 0; member < group.size(); ++member) {
      const auto suffix = static_cast<uint32_t>(group[member] >> 32);
      const auto start = static_cast<Position>(group[member]);
      if (member == 0 || suffix != level.entries.back().suffix) {
        level.entries.push_back({text_.tokens[start + offset], context, suffix, 0});
      }
      ++level.entries.back().count;
      numbers[start] = static_cast<uint32_t>(level.entries.size() - 1);
      sorted_[written++] = start;
    }
  }
  sorted_.resize(written);
  numbers_ = std::move(numbers);
  levels_.push_back(std::move(level));
}

std::vector<std::array<uint64_t, 4>> Ngrams::adjust_counts() {
  sorted_ = std::vector<Position>();
  numbers_ = std::vector<uint32_t>();
  std::vector<std::array<uint64_t, 4>> histograms(levels_.size());
  for (size_t n = 0; n < levels_.size(); ++n) {
    Level& level = levels_[n];
    level.adjusted.assign(level.entries.size(), 0);
    if (n + 1 < levels_.size()) {
      for (const Entry& longer : levels_[n + 1].entries) ++level.adjusted[longer.suffix];
    }
    for (size_t index = 0; index < level.entries.size(); ++index) {
      // Nothing precedes the longest n-grams, or those that start a sentence: they keep their counts.
      uint32_t& count = level.adjusted[index];
      if (count == 0) count = level.entries[index].count;
      if (count >= 1 && count <= 4) ++histograms[n][count - 1];
    }
  }
  return histograms;
}

void Ngrams::estimate_level(size_t n, const Discounts& discounts, double uniform) {
  Level& level = levels_[n];
  const size_t size = level.entries.size();
  const auto discounted = [&](size_t index) {
    const uint32_t count = level.adjusted[index];
    return count > 0 && kept(n, index) ? count - discounts[std::min(count, 3u) - 1] : 0.0;
  };
  level.probability.resize(size);
  if (n > 0) levels_[n - 1].backoff.assign(levels_[n - 1].entries.size(), 1);
  for (size_t begin = 0, end = 0; begin < size; begin = end) {
    const uint32_t context = level.entries[begin].context;
    double total = 0;
    double spent = 0;
    for (; end < size && level.entries[end].context == context; ++end) {
      total += level.adjusted[end];
      spent += discounted(end);
    }
    const double backoff = (total - spent) / total;
    if (n > 0) levels_[n - 1].backoff[context] = static_cast<float>(backoff);
    for (size_t index = begin; index < end; ++index) {
      if (!kept(n, index)) continue;
      const double lower = n > 0 ? levels_[n - 1].probability[level.entries[index].suffix] : uniform;
      level.probability[index] = static_cast<float>(discounted(index) / total + backoff * lower);
    }
  }
  level.adjusted = std::vector<uint32_t>();
}

std::vector<uint64_t> Ngrams::estimate(const std::vector<Discounts>& discounts,
                                       const std::vector<uint32_t>& thresholds) {
  if (levels_[0].adjusted.empty()) throw std::logic_error("the counts are not adjusted");
  std::vector<uint64_t> sizes(levels_.size());
  for (size_t n = 0; n < levels_.size(); ++n) {
    levels_[n].threshold = thresholds.at(n);
    for (size_t index = 0; index < levels_[n].entries.size(); ++index) sizes[n] += kept(n, index);
    estimate_level(n, discounts.at(n), 1.0 / sizes[0]);
  }
  ++sizes[0];  // <s>
  return sizes;
}

void Ngrams::append_words(std::string& out, size_t n, uint32_t index, bool last) const {
  const Entry& entry = levels_[n].entries[index];
  if (n > 0) {
    append_words(out, n - 1, entry.context, false);
    out += ' ';
  }
  if (entry.word >= kFirstWord) {
    out += text_.vocabulary[entry.word];
  } else {
    out += entry.word == kNoWord ? "<unk>" : last ? "</s>" : "<s>";
  }
}

std::string Ngrams::arpa_lines(size_t order, size_t begin, size_t end) const {
  const Level& level = levels_.at(order - 1);
  const bool has_backoff = order < levels_.size();
  std::string out;
  for (size_t index = begin; index < std::min(end, level.probability.size()); ++index) {
    if (!kept(order - 1, index)) continue;
    if (order == 1 && index == kBoundary) {
      out += "0\t<s>";
      if (has_backoff) {
        out += '\t';
        append_log(out, level.backoff[index]);
      }
      out += '\n';
      append_log(out, level.probability[index]);
      out += has_backoff ? "\t</s>\t0\n" : "\t</s>\n";
      continue;
    }
    append_log(out, level.probability[index]);
    out += '\t';
    append_words(out, order - 1, static_cast<uint32_t>(index), true);
    if (has_backoff) {
      out += '\t';
      append_log(out, level.backoff[index]);
    }
    out += '\n';
  }
  return out;
}

}  // namespace corpus
