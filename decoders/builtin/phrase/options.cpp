// Collects and ranks the phrase pairs for each span of a sentence, and computes the future costs.
#include "builtin/phrase/options.h"

#include "builtin/phrase/coverage.h"

namespace mtfeat {

PhraseOptions::PhraseOptions(RuleScorer& scorer)
    : scorer_(scorer), request_(scorer.request), length_(int(request_.words.size())), spans_(length_) {
  for (int start = 0; start < length_; ++start) look_up(start);
  for (const ReorderingModel* model : request_.settings.reordering) add_reordering(*model);
  summarise();
  estimate_futures();
}

void PhraseOptions::look_up(int start) {
  std::vector<const TrieNode*> sides;  // by grammar; null once no side starts with the span
  for (const WeightedGrammar* each : request_.grammars) sides.push_back(each->grammar.trie.data());
  std::vector<int32_t> positions;
  for (int end = start + 1; end <= length_; ++end) {
    positions.push_back(end - 1);
    OfSpan span;
    span.first = uint32_t(all.size());
    for (size_t index = 0; index < sides.size(); ++index) {
      const Grammar& grammar = request_.grammars[index]->grammar;
      const TrieNode*& side = sides[index];
      if (!side) continue;
      const uint32_t word = grammar.table.words.find(request_.words[end - 1]);
      const bool fits = word != kNone && uint32_t(end - start) <= grammar.settings.span_limit;
      side = fits ? grammar.child(*side, Symbol(word)) : nullptr;
      if (!side || (grammar.settings.role == TableSettings::kPassThrough && all.size() > span.first)) continue;
      if (!side->rule_count) continue;
      const uint32_t match = grammar.applications ? grammar.match_at(*side, positions) : kNone;
      for (const RuleGroup& group : scorer_.groups(index, *side, match))
        for (const ScoredRule& rule : scorer_.placed(group, {start, end}))
          all.push_back({&grammar, rule, match, {start, end}});
    }
    if (std::none_of(sides.begin(), sides.end(), [](const TrieNode* side) { return side; })) break;
    span.last = uint32_t(all.size());
    spans_[start].push_back(span);
  }
  if (spans_[start].empty() || spans_[start][0].first == spans_[start][0].last)
    throw std::invalid_argument("the phrase search needs a rule for every word");
}

void PhraseOptions::add_reordering(const ReorderingModel& model) {
  std::vector<double> weights;
  for (const std::string& name : model.names) weights.push_back(request_.weights[name]);
  std::vector<uint64_t> keys;
  for (const PhraseOption& option : all) keys.push_back(model.key(option.grammar->table, *option.scored.rule));
  std::vector<uint32_t> entries;
  for (uint64_t key : keys) entries.push_back(model.find(key));
  for (size_t number = 0; number < all.size(); ++number) {
    const double* scores = model.scores(entries[number]);
    auto weighted = [&](int column) { return column < 0 ? 0 : weights[column] * scores[column]; };
    for (int each = 0; each < kOrientations; ++each) {
      all[number].backward[each] += weighted(model.backward[each]);
      all[number].forward[each] += weighted(model.forward[each]);
    }
  }
}

// Fills in what follows from the options' scores, for each option and each span.
void PhraseOptions::summarise() {
  for (PhraseOption& option : all) {
    option.best_forward = *std::max_element(option.forward.begin(), option.forward.end());
    option.forward_key = hash_text({reinterpret_cast<const char*>(&option.forward), sizeof option.forward});
  }
  for (std::vector<OfSpan>& spans : spans_)
    for (OfSpan& span : spans)
      for (uint32_t option = span.first; option < span.last; ++option)
        for (int direction = 0; direction < kOrientations; ++direction)
          span.best = std::max(span.best, all[option].estimate(direction));
}

void PhraseOptions::rank(const std::vector<double>& gains) {
  auto better = [](const Ranked& a, const Ranked& b) { return a.estimate > b.estimate; };
  for (int direction = 0; direction < kOrientations; ++direction) {
    std::vector<Ranked>& ranked = ranked_[direction];
    ranked.reserve(all.size());
    for (uint32_t number = 0; number < all.size(); ++number) {
      const PhraseOption& option = all[number];
      const double estimate = option.estimate(direction) + gains[number];
      ranked.push_back({estimate, option.backward[direction], option.best_forward, option.forward_key, number});
    }
    for (std::vector<OfSpan>& spans : spans_)
      for (OfSpan& span : spans) {
        std::sort(ranked.begin() + span.first, ranked.begin() + span.last, better);
        if (span.first < span.last) span.top_ranked[direction] = ranked[span.first].estimate;
      }
  }
}

void PhraseOptions::estimate_futures() {
  futures_.resize(length_ + 1);
  for (int end = 1; end <= length_; ++end) {
    std::vector<double>& by_size = futures_[end];
    by_size.assign((end == length_ ? end : std::min(end, Coverage::kWindow)) + 1, -HUGE_VAL);
    by_size[0] = 0;
    for (size_t size = 1; size < by_size.size(); ++size) {
      const std::vector<OfSpan>& firsts = spans_[end - size];
      for (size_t words = 1; words <= std::min(size, firsts.size()); ++words)
        by_size[size] = std::max(by_size[size], firsts[words - 1].best + by_size[size - words]);
    }
  }
}

}  // namespace mtfeat
