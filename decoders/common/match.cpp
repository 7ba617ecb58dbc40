// Finds the positions at which a rule's source side matches a sentence.
#include "common/match.h"

#include <algorithm>

namespace mtfeat {

constexpr size_t kMaxApplications = 100'000'000;

bool Pattern::Run::is_at(const Words& sentence, int start) const {
  return sentence[start] == words[0] && std::equal(words + 1, words + size, sentence.begin() + start + 1);
}

Pattern::Words Pattern::number(const Tokens& sentence) {
  Words numbers;
  for (const std::string& token : sentence) numbers.push_back(vocabulary_.add(token));
  return numbers;
}

bool Pattern::read(const Table& table, Slice<Symbol> side) {
  words.clear();
  words.reserve(side.size);  // the runs point into it
  runs.clear();
  nonterminals_after = 0;
  for (Symbol symbol : side) {
    if (symbol < 0) {
      ++nonterminals_after;
      continue;
    }
    const View word = table.words[symbol];
    words.push_back(vocabulary_.find(factored_ && word[0] != '|' ? word.substr(0, word.find('|')) : word));
    if (words.back() == kNone) return false;
    if (runs.empty() || nonterminals_after) runs.push_back({&words.back(), 0, nonterminals_after});
    ++runs.back().size;
    nonterminals_after = 0;
  }
  return true;
}

// Sets each run's `earliest` by packing the runs to the left.
bool Pattern::matches(const Words& sentence) {
  int at = 0, length = int(sentence.size());
  for (Run& run : runs) {
    at += run.nonterminals_before;
    while (at + run.size <= length && !run.is_at(sentence, at)) ++at;
    run.earliest = at;
    if ((at += run.size) > length) return false;
  }
  return at + nonterminals_after <= length;
}

bool Pattern::matches_without_outer_nonterminals(const Words& sentence) {
  if (!runs.empty()) runs[0].nonterminals_before = 0;
  nonterminals_after = 0;
  return matches(sentence);
}

// Packs the runs to the right.
void Pattern::find_latest(const Words& sentence) {
  int at = int(sentence.size()) - nonterminals_after;
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    for (at -= run->size; !run->is_at(sentence, at);) --at;
    run->latest = at;
    at -= run->nonterminals_before;
  }
}

RuleApplications::RuleApplications(const RuleList& rules, const Tokens& tokens, Tokens marks, bool factored, int span_limit)
    : marks(std::move(marks)) {
  Pattern pattern(factored);
  const Pattern::Words sentence = pattern.number(tokens);
  for (size_t side = 0; side < rules.sides.size(); ++side) {
    if (pattern.read(rules.table, rules.source(side)) && pattern.matches(sentence)) {
      pattern.find_latest(sentence);
      const bool has_nonterminals = pattern.words.size() < rules.source(side).size;
      extend(pattern, sentence, 0, 0, int(sentence.size()), has_nonterminals ? span_limit : int(sentence.size()));
    }
    first_matches.push_back(int64_t(starts.size() - 1));
  }
  for (uint32_t side : rules.side_of) {
    first_applications.push_back(first_applications.back() + match_count(side));
    if (first_applications.back() > kMaxApplications) throw std::overflow_error("too many rule applications");
  }
}

// Records every way to position the runs from `run` on, between `from` and `end`.
void RuleApplications::extend(const Pattern& pattern, const Pattern::Words& sentence, size_t run, int from, int end, int span_limit) {
  const size_t size = partial_.size();
  if (run == pattern.runs.size()) {
    if (from + pattern.nonterminals_after > end) return;
    positions.insert(positions.end(), partial_.begin(), partial_.end());
    positions.insert(positions.end(), pattern.nonterminals_after, -1);
    starts.push_back(int64_t(positions.size()));
    if (starts.size() > kMaxApplications) throw std::overflow_error("too many rule applications");
    return;
  }
  const Pattern::Run& next = pattern.runs[run];
  for (int start = from + next.nonterminals_before; start <= next.latest && start + next.size <= end; ++start) {
    if (!next.is_at(sentence, start)) continue;
    partial_.insert(partial_.end(), next.nonterminals_before, -1);
    for (int word = 0; word < next.size; ++word) partial_.push_back(start + word);
    const int last = run ? end : std::min(end, start - next.nonterminals_before + span_limit);
    if (start + next.size <= last) extend(pattern, sentence, run + 1, start + next.size, last, span_limit);
    partial_.resize(size);
  }
}

uint32_t RuleApplications::find(uint32_t side, const std::vector<int32_t>& wanted) const {
  for (uint32_t number = 0; number < match_count(side); ++number)
    if (std::equal(wanted.begin(), wanted.end(), match(side, number))) return number;
  return kNone;
}

PhrasePlaces find_phrases(const RuleList& rules, const Tokens& tokens, bool factored) {
  Pattern pattern(factored);
  const Pattern::Words sentence = pattern.number(tokens);
  PhrasePlaces found;
  std::vector<bool> matched(rules.sides.size());
  for (int32_t side = 0, number = 0; size_t(side) < matched.size(); ++side) {
    matched[side] = pattern.read(rules.table, rules.source(side)) &&
                    (pattern.matches(sentence) || pattern.matches_without_outer_nonterminals(sentence));
    if (!matched[side]) continue;
    pattern.find_latest(sentence);
    for (const Pattern::Run& run : pattern.runs) {
      if (run.size < 2) continue;
      for (int start = run.earliest; start <= run.latest; ++start)
        if (run.is_at(sentence, start)) found.rows.insert(found.rows.end(), {side, number, start, start + run.size});
      ++number;
    }
  }
  for (uint32_t side : rules.side_of) found.unmatched_rules += !matched[side];
  return found;
}

}  // namespace mtfeat
