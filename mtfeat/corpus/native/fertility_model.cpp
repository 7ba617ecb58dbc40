// Keeps the counts of the alignment HMM with fertility, and has a LinkSampler draw each sentence pair's links again.
#include "fertility_model.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "large_vector.h"

namespace corpus {

namespace {

// The Dirichlet priors. The small one makes a word prefer few translations.
constexpr float kLexicalPrior = 0.001f;
constexpr float kJumpPrior = 0.5f;
constexpr float kFertilityPrior = 0.5f;

constexpr float kUnalignedWeight = 0.2f;  // the prior weight of linking a word to none
constexpr float kRatioPastMaxFertility = 1e-10f;  // all but forbids a higher fertility

}  // namespace

FertilityModel::FertilityModel(const Text& given, const Text& generated, const DiagonalModel& start)
    : given_(given), generated_(generated), partners_(start.partners()) {
  if (&start.given() != &given || &start.generated() != &generated) throw std::invalid_argument("the texts differ");
  for (size_t sentence = 0; sentence < given_.sentences(); ++sentence) {
    longest_jump_ = std::max<size_t>(longest_jump_, given_.length(sentence) + 1);
  }
}

void FertilityModel::count() {
  count_links();
  count_jumps_and_fertilities();
  ++pass_;
}

void FertilityModel::count_links() {
  // A counting sort groups the partners' words by generated word.
  std::vector<uint32_t> ends(generated_.vocabulary.size());
  for (const Word word : generated_.tokens) ++ends[word];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), uint32_t(0));
  const std::vector<uint32_t> begins = ends;
  std::vector<Word> grouped = large_vector<Word>(generated_.tokens.size());
  for (size_t sentence = 0; sentence < given_.sentences(); ++sentence) {
    const Word* given = &given_.tokens[given_.starts[sentence] - 1];
    for (Position at = generated_.starts[sentence]; at + 1 < generated_.starts[sentence + 1]; ++at) {
      const Word partner = given[partners_[at]];
      grouped[ends[generated_.tokens[at]]++] = partner == kBoundary ? kNoWord : partner;
    }
  }

  std::vector<uint32_t> totals(given_.vocabulary.size());
  std::vector<uint32_t> counts(totals.size());
  std::vector<Word> givens;
  link_counts_.clear();
  unaligned_counts_.resize(ends.size());
  for (Word word = 0; word < ends.size(); ++word) {
    givens.clear();
    for (uint32_t at = begins[word]; at < ends[word]; ++at) {
      if (!counts[grouped[at]]++ && grouped[at] != kNoWord) givens.push_back(grouped[at]);
    }
    link_counts_.add_row(givens, counts);
    unaligned_counts_[word] = counts[kNoWord];
    givens.push_back(kNoWord);
    for (const Word given : givens) totals[given] += std::exchange(counts[given], 0);
  }
  scales_.clear();
  for (const uint32_t total : totals) scales_.push_back(1 / (total + kLexicalPrior * ends.size()));
}

void FertilityModel::count_jumps_and_fertilities() {
  std::vector<uint32_t> jumps(2 * longest_jump_ + 1);
  std::vector<std::array<uint32_t, kMaxFertility + 1>> fertility_counts(given_.vocabulary.size());
  std::vector<size_t> fertilities;
  for (size_t sentence = 0; sentence < given_.sentences(); ++sentence) {
    const size_t length = given_.length(sentence);
    fertilities.assign(length + 1, 0);
    size_t previous = 0;
    for (Position at = generated_.starts[sentence]; at + 1 < generated_.starts[sentence + 1]; ++at) {
      const Partner partner = partners_[at];
      ++fertilities[partner];
      jumps[longest_jump_ + partner - previous] += partner != 0;
      previous = partner ? partner : previous;
    }
    ++jumps[longest_jump_ + length + 1 - previous];
    const Word* given = &given_.tokens[given_.starts[sentence] - 1];
    for (size_t position = 1; position <= length; ++position) {
      ++fertility_counts[given[position]][std::min(fertilities[position], kMaxFertility)];
    }
  }

  const double total = std::accumulate(jumps.begin(), jumps.end(), double(kJumpPrior) * jumps.size());
  std::vector<float> weights;
  for (const uint32_t count : jumps) weights.push_back(float((count + kJumpPrior) / total));
  jumps_ = JumpWeights(weights);

  fertility_.resize(fertility_counts.size());
  for (Word word = 0; word < fertility_.size(); ++word) {
    const auto& counts = fertility_counts[word];
    for (size_t fertility = 0; fertility < kMaxFertility; ++fertility) {
      fertility_[word][fertility] = (counts[fertility + 1] + kFertilityPrior) / (counts[fertility] + kFertilityPrior);
    }
    fertility_[word][kMaxFertility] = kRatioPastMaxFertility;
  }
}

// Gives the sampler one pair's links, with their probabilities under this pass's counts.
void FertilityModel::load(size_t sentence, LinkSampler& sampler) {
  if (!pass_) throw std::logic_error("the links are not counted yet");
  const size_t given_length = given_.length(sentence);
  const size_t generated_length = generated_.length(sentence);
  const Word* given = &given_.tokens[given_.starts[sentence] - 1];  // by position; a boundary stands at 0
  const Word* generated = &generated_.tokens[generated_.starts[sentence]];
  Partner* partners = &partners_[generated_.starts[sentence]];
  const uint64_t seed = pass_ << 32 | sentence;
  sampler.start(partners, generated_length, given_length, seed);
  for (size_t position = 1; position <= given_length; ++position) {
    sampler.set_fertility(position, fertility_[given[position]]);
  }
  for (size_t word = 0; word < generated_length; ++word) {
    const LinkCounts::Row row = link_counts_.row(generated[word]);
    const LinkCounts::Row next_row = link_counts_.row(generated[word + 1]);  // a boundary follows the last word
    // The word's own link is left out, or a rare word's wrong link would confirm itself.
    const Word own = given[partners[word]];
    float* emissions = sampler.emissions(word);
    for (size_t position = 1; position <= given_length; ++position) {
      const Word partner = given[position];
      next_row.prefetch(partner);
      emissions[position] = (float(row.count(partner) - (partner == own)) + kLexicalPrior) * scales_[partner];
    }
    const uint32_t unaligned = unaligned_counts_[generated[word]] - (own == kBoundary);
    emissions[0] = kUnalignedWeight * (unaligned + kLexicalPrior) * scales_[kNoWord];
  }
}

void FertilityModel::sample(size_t begin, size_t end, size_t sweeps) {
  LinkSampler sampler;
  for (size_t sentence = begin; sentence < std::min(end, given_.sentences()); ++sentence) {
    load(sentence, sampler);
    for (size_t done = 0; done < sweeps; ++done) sampler.sweep(jumps_);
  }
}

void FertilityModel::decode(size_t begin, size_t end, size_t sweeps) {
  LinkSampler sampler;
  for (size_t sentence = begin; sentence < std::min(end, given_.sentences()); ++sentence) {
    load(sentence, sampler);
    sampler.estimate_posteriors(jumps_, sweeps);
    for (size_t word = 0; word < generated_.length(sentence); ++word) {
      const float* posteriors = sampler.posteriors(word);
      const float* best = std::max_element(posteriors, posteriors + given_.length(sentence) + 1);
      partners_[generated_.starts[sentence] + word] = Partner(best - posteriors);
    }
  }
}

}  // namespace corpus
