#include "match.h"

#include <algorithm>

namespace mtfeat {
namespace {

struct Run {
  const int* words;
  int size, gaps_before;
  int earliest = 0, latest = 0;  // the range of starts that leaves room for the other runs

  bool is_at(const Words& sentence, int start) const {
    return sentence[start] == words[0] && std::equal(words + 1, words + size, sentence.begin() + start + 1);
  }
};

// A source side as runs of word ids. One pattern serves many sides in turn, to save allocations.
struct Pattern {
  Words words;
  std::vector<Run> runs;
  int gaps_after = 0;

  // False if a word is not in the vocabulary.
  bool read(const Side& side, const Vocabulary& vocabulary) {
    words.clear();
    words.reserve(side.symbols.size());  // the runs point into it
    runs.clear();
    gaps_after = 0;
    for (Text symbol : side.symbols) {
      if (symbol.empty()) {
        ++gaps_after;
        continue;
      }
      words.push_back(vocabulary.find(symbol));
      if (words.back() < 0) return false;
      if (runs.empty() || gaps_after) runs.push_back({&words.back(), 0, gaps_after});
      ++runs.back().size;
      gaps_after = 0;
    }
    return true;
  }

  // Packs the runs to the left.
  bool matches(const Words& sentence) {
    int at = 0, length = int(sentence.size());
    for (Run& run : runs) {
      at += run.gaps_before;
      while (at + run.size <= length && !run.is_at(sentence, at)) ++at;
      run.earliest = at;
      if ((at += run.size) > length) return false;
    }
    return at + gaps_after <= length;
  }

  // Packs them to the right, once they are known to match.
  void find_latest(const Words& sentence) {
    int at = int(sentence.size()) - gaps_after;
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
      for (at -= run->size; !run->is_at(sentence, at);) --at;
      run->latest = at;
      at -= run->gaps_before;
    }
  }

  // cdec's extractor pads the sentence, so it also writes rules whose outer gaps have nothing to cover.
  bool matches_without_outer_gaps(const Words& sentence) {
    if (!runs.empty()) runs[0].gaps_before = 0;
    gaps_after = 0;
    return matches(sentence);
  }
};

}  // namespace

Words Vocabulary::add(const std::vector<std::string>& words) {
  Words ids;
  for (const std::string& word : words) ids.push_back(ids_.emplace(word, int(ids_.size())).first->second);
  return ids;
}

int Vocabulary::find(Text word) const {
  auto found = ids_.find(std::string(word));
  return found == ids_.end() ? -1 : found->second;
}

Places find_places(const Block& block, const std::vector<std::string>& words) {
  Vocabulary vocabulary;
  Words sentence = vocabulary.add(words);
  Places found;
  int32_t run_id = 0;
  Pattern pattern;
  for (size_t side = 0; side < block.sides.size(); ++side) {
    bool known = pattern.read(block.sides[side], vocabulary);
    if (!known || !(pattern.matches(sentence) || pattern.matches_without_outer_gaps(sentence))) {
      found.unmatched_rules += block.sides[side].rules;
      continue;
    }
    pattern.find_latest(sentence);
    for (const Run& run : pattern.runs) {
      if (run.size < 2) continue;
      for (int start = run.earliest; start <= run.latest; ++start)
        if (run.is_at(sentence, start)) found.places.push_back({int32_t(side), run_id, start, start + run.size});
      ++run_id;
    }
  }
  return found;
}

Cutter::Cutter(const std::vector<std::vector<std::string>>& sentences) : lines_(sentences.size()) {
  for (uint32_t index = 0; index < sentences.size(); ++index) {
    all_.push_back(index);
    sentences_.push_back(vocabulary_.add(sentences[index]));
    for (int word : sentences_.back()) {
      if (size_t(word) == postings_.size()) postings_.emplace_back();
      if (postings_[word].empty() || postings_[word].back() != index) postings_[word].push_back(index);
    }
  }
}

std::vector<uint32_t> Cutter::matching_sentences(const Side& side) const {
  Pattern pattern;
  if (!pattern.read(side, vocabulary_) || side.symbols.empty()) return {};
  const std::vector<uint32_t>* candidates = &all_;
  for (int word : pattern.words)
    if (postings_[word].size() < candidates->size()) candidates = &postings_[word];
  std::vector<uint32_t> found;
  for (uint32_t sentence : *candidates)
    if (pattern.matches(sentences_[sentence])) found.push_back(sentence);
  return found;
}

void Cutter::add(const Block& block) {
  std::vector<std::vector<uint32_t>> matches;
  for (const Side& side : block.sides) matches.push_back(matching_sentences(side));
  for (const Rule& rule : block.rules)
    for (uint32_t sentence : matches[rule.side]) {
      lines_[sentence].append(rule.text).push_back('\n');
      held_bytes += rule.text.size() + 1;
      ++rules_dealt;
    }
}

std::string Cutter::take(size_t sentence) {
  std::string lines;
  lines.swap(lines_.at(sentence));
  held_bytes -= lines.size();
  return lines;
}

}  // namespace mtfeat
