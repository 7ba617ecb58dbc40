// The source word that each target word of a rule belongs to (Devlin et al. 2014).
#pragma once

#include "builtin/history/application.h"
#include "builtin/key_table.h"

namespace mtfeat {

// A word's affiliation is its aligned word, or of several the middle one, rounding down. An unaligned word takes that
// of the next word of the rule or of its nonterminals, or else of the previous. Without any, it takes the middle of the
// rule's source words.
class Affiliations {
 public:
  // The affiliation of each nonterminal's first word, in source order, or -1 if it has none.
  using FirstWords = std::array<int, kMaxArity>;

  // Returns a position in the sentence for each symbol of `target()`. It is valid until the next call.
  const int* of(const Application& application, const FirstWords& first_words) {
    const Slice<Symbol> target = application.target();
    if (affiliations_.size() < target.size) affiliations_.resize(target.size);
    const Anchor* const anchors = anchors_of(application);
    std::array<int, 1 + kMaxArity> origins{application.span.first};
    for (int at = 0; at < kMaxArity; ++at) origins[1 + at] = application.nonterminals[at].second;
    auto position = [&](Anchor anchor) { return anchor.exists() ? origins[anchor.origin] + anchor.offset : -1; };

    int next = -1;
    for (size_t index = target.size; index--;) {
      const int own = target[index] < 0 ? first_words[nonterminal_number(target[index])] : position(anchors[index]);
      if (own >= 0) next = own;
      affiliations_[index] = next;
    }
    for (size_t index = 0; index < target.size; ++index)
      if (affiliations_[index] < 0) affiliations_[index] = index ? affiliations_[index - 1] : position(anchors[target.size]);
    return affiliations_.data();
  }

 private:
  // A source word's place in any application of its rule.
  struct Anchor {
    int origin = -1;  // 0 for the start of the span, or n for the end of the nth nonterminal
    int offset = 0;

    bool exists() const { return origin >= 0; }
  };

  // Returns each target symbol's aligned word, and then the middle source word. They are found once for each rule.
  const Anchor* anchors_of(const Application& application) {
    uint32_t& first = first_anchors_[mix(reinterpret_cast<uintptr_t>(&application.rule))];
    if (first == kNone) {
      first = uint32_t(anchors_.size());
      add_anchors(application);
    }
    return &anchors_[first];
  }

  void add_anchors(const Application& application) {
    source_.clear();
    Anchor next{0, 0};
    for (Symbol symbol : application.source()) {
      source_.push_back(application.is_word(symbol) ? next : Anchor{});
      if (symbol < 0) next = {next.origin + 1, 0};
      else if (application.is_word(symbol)) ++next.offset;
    }
    for (size_t index = 0; index < application.target().size; ++index) {
      application.find_aligned(index, aligned_);
      anchors_.push_back(aligned_.empty() ? Anchor{} : source_[aligned_[(aligned_.size() - 1) / 2]]);
    }
    const auto words_end = std::remove_if(source_.begin(), source_.end(), [](Anchor each) { return !each.exists(); });
    const size_t words = words_end - source_.begin();
    anchors_.push_back(words ? source_[(words - 1) / 2] : Anchor{0, 0});
  }

  KeyTable first_anchors_;  // by rule
  std::vector<Anchor> anchors_;
  std::vector<Anchor> source_;  // by source symbol, of the rule whose anchors are being found
  std::vector<int> aligned_;
  std::vector<int> affiliations_;
};

}  // namespace mtfeat
