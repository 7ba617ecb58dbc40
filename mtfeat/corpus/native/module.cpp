// The bindings of mtfeat._corpus: word alignment, extraction, n-gram counts and word classes.
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "common/binding.h"
#include "counts.h"
#include "diagonal_model.h"
#include "extractor.h"
#include "fertility_model.h"
#include "ngrams.h"
#include "phrases.h"
#include "symmetrise.h"
#include "text.h"
#include "word_classes.h"

using namespace corpus;
using mtfeat::Unlocked, mtfeat::unlocked, mtfeat::to_bytes, mtfeat::view;

namespace {

std::vector<size_t> empty_sentences(const Text& text) {
  std::vector<size_t> found;
  for (size_t sentence = 0; sentence < text.sentences(); ++sentence) {
    if (text.length(sentence) == 0) found.push_back(sentence);
  }
  return found;
}

std::vector<size_t> sentences_with(const Text& text, std::vector<Word> words) {
  std::sort(words.begin(), words.end());
  std::vector<size_t> found;
  for (size_t sentence = 0; sentence < text.sentences(); ++sentence) {
    const auto begin = text.tokens.begin() + text.starts[sentence];
    const auto wanted = [&](Word word) { return std::binary_search(words.begin(), words.end(), word); };
    if (std::any_of(begin, begin + text.length(sentence), wanted)) found.push_back(sentence);
  }
  return found;
}

// A line for each word number; the reserved ones are blank.
nb::bytes spellings(const Text& text) {
  std::string lines;
  for (Word word = 0; word < text.vocabulary.size(); ++word) (lines += text.vocabulary[word]) += '\n';
  return to_bytes(lines);
}

using SparseRows = std::array<mtfeat::Numpy<int64_t>, 3>;  // the rows' starts, the columns and the values

nb::object exchange_words(const SparseRows& following, const SparseRows& preceding, const mtfeat::Numpy<int64_t>& classes, int passes) {
  auto slice = [](const mtfeat::Numpy<int64_t>& array) { return mtfeat::Slice<int64_t>{array.data(), array.size()}; };
  auto neighbours = [&](const SparseRows& rows) { return Neighbours{slice(rows[0]), slice(rows[1]), slice(rows[2])}; };
  return mtfeat::to_numpy<int64_t>(unlocked(
      [&] { return corpus::exchange(neighbours(following), neighbours(preceding), mtfeat::to_vector(classes), passes); }));
}

void bind_text(nb::module_& module) {
  module.def("exchange", &exchange_words);
  nb::class_<Text>(module, "Text")
      .def(nb::init<>())
      .def("add", [](Text& text, const nb::bytes& lines) { unlocked([&] { text.add(view(lines)); }); })
      .def("length", [](const Text& text, size_t line) { return text.starts.at(line + 1) - text.starts[line] - 1; })
      .def("empty_sentences", &empty_sentences)
      .def("sentences_with", &sentences_with)
      .def("knows", [](const Text& text, const std::string& word) { return text.find(word) != kNoWord; })
      .def("vocabulary", &spellings)
      .def("ids", [](const Text& text) {
        return mtfeat::to_numpy<int32_t>(std::vector<int32_t>(text.tokens.begin(), text.tokens.end()));
      })
      .def_prop_ro("sentences", &Text::sentences)
      .def_prop_ro("words", [](const Text& text) { return text.tokens.size() - text.starts.size(); });
}

void bind_ngrams(nb::module_& module) {
  nb::class_<Ngrams>(module, "Ngrams")
      .def(nb::init<const Text&>(), nb::keep_alive<1, 2>())
      .def("count_next_order", &Ngrams::count_next_order, Unlocked())
      .def("adjust_counts", &Ngrams::adjust_counts, Unlocked())
      .def("estimate", &Ngrams::estimate, Unlocked())
      .def("size", &Ngrams::size)
      .def("arpa_lines", [](const Ngrams& ngrams, size_t order, size_t begin, size_t end) {
        return to_bytes(unlocked([&] { return ngrams.arpa_lines(order, begin, end); }));
      });
}

void bind_bitext(nb::module_& module) {
  module.attr("MAX_SPAN") = kMaxSpan;
  nb::class_<Alignment>(module, "Alignment")
      .def(nb::init<>())
      .def("add", [](Alignment& alignment, const nb::bytes& lines) {
        return unlocked([&] { return alignment.add(view(lines)); });
      })
      .def_prop_ro("sentences", &Alignment::sentences)
      .def("drop_blank_after", &Alignment::drop_blank_after)
      .def_prop_ro("size", [](const Alignment& alignment) { return alignment.points.size(); });
  nb::class_<BadPoint>(module, "BadPoint")
      .def_ro("sentence", &BadPoint::sentence)
      .def_ro("point", &BadPoint::point);
  nb::class_<Bitext>(module, "Bitext")
      .def(nb::init<const Text&, const Text&, const Alignment&, uint32_t>(), nb::keep_alive<1, 2>(),
           nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>())
      .def("index", &Bitext::index, Unlocked())
      .def("links", [](const Bitext& bitext) {
        std::vector<int32_t> pairs;
        pairs.reserve(2 * bitext.alignment.points.size());
        for (Position at = 0; at + 1 < bitext.source.tokens.size(); ++at) {
          for (const Position* partner = bitext.partners_begin(at); partner != bitext.partners_end(at); ++partner) {
            pairs.insert(pairs.end(), {int32_t(at), int32_t(*partner)});
          }
        }
        return mtfeat::to_numpy<int32_t>(std::move(pairs));
      })
      .def("short_pairs", [](const Bitext& bitext) {
        const std::vector<ShortPair> pairs = unlocked([&] { return bitext.short_pairs(); });
        return nb::bytes(pairs.data(), pairs.size() * sizeof(ShortPair));
      });
}

using Rows = std::vector<std::vector<float>>;

// Runs the sampler on one pair's tables, from no links.
Rows sample_posteriors(const Rows& emissions, const std::vector<float>& jumps,
                       const std::vector<FertilityRatios>& fertility, size_t sweeps) {
  const size_t length = fertility.size();
  if (jumps.size() != 2 * (length + 1) + 1) throw std::invalid_argument("each jump needs a weight");
  std::vector<Partner> partners(emissions.size());
  LinkSampler sampler;
  sampler.start(partners.data(), partners.size(), length, 0);
  for (size_t position = 1; position <= length; ++position) sampler.set_fertility(position, fertility[position - 1]);
  for (size_t word = 0; word < emissions.size(); ++word) {
    if (emissions[word].size() != length + 1) throw std::invalid_argument("each partner needs an emission");
    std::copy(emissions[word].begin(), emissions[word].end(), sampler.emissions(word));
  }
  sampler.estimate_posteriors(JumpWeights(jumps), sweeps);
  Rows posteriors;
  for (size_t word = 0; word < emissions.size(); ++word) {
    posteriors.emplace_back(sampler.posteriors(word), sampler.posteriors(word) + length + 1);
  }
  return posteriors;
}

void bind_aligner(nb::module_& module) {
  nb::class_<DiagonalModel>(module, "DiagonalModel")
      .def(nb::init<const Text&, const Text&>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("parts", &DiagonalModel::parts)
      .def("expect", &DiagonalModel::expect, Unlocked())
      .def("maximise", &DiagonalModel::maximise, Unlocked())
      .def("alignment", &DiagonalModel::alignment, Unlocked());
  nb::class_<FertilityModel>(module, "FertilityModel")
      .def(nb::init<const Text&, const Text&, const DiagonalModel&>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("count", &FertilityModel::count, Unlocked())
      .def("sample", &FertilityModel::sample, Unlocked())
      .def("decode", &FertilityModel::decode, Unlocked())
      .def("alignment", &FertilityModel::alignment, Unlocked());
  module.def("sample_posteriors", &sample_posteriors);
  module.def("symmetrise", &symmetrise, Unlocked());
}

void bind_extractor(nb::module_& module) {
  using Words = std::vector<Word>;
  nb::class_<Concordance>(module, "Concordance");
  module.def("concordance", [](const Text& text) { return Concordance(text); }, Unlocked());
  nb::class_<Lexicon>(module, "Lexicon");
  module.def("lexicon", [](const Bitext& bitext) { return Lexicon(bitext); }, nb::keep_alive<0, 1>(), Unlocked());
  nb::class_<Limits>(module, "Limits").def(nb::init<uint32_t, uint32_t, uint32_t>());
  nb::class_<RuleIndex>(module, "RuleIndex")
      .def(nb::init<const Bitext&, Concordance&, Lexicon&, Limits, const Words&, const Words&>(),
           nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>(), nb::keep_alive<1, 4>())
      .def("remember", &RuleIndex::remember)
      .def("prepare", [](RuleIndex& extractor, const Words& words) {
        unlocked([&] {
          for (Word word : words) extractor.prepare(word);
        });
      });
  nb::class_<InputBatch>(module, "InputBatch")
      .def(nb::init<const RuleIndex&, const std::vector<std::vector<std::string>>&>(), nb::keep_alive<1, 2>())
      .def("words", &InputBatch::words)
      .def("extract", &InputBatch::extract, Unlocked())
      .def("grammar", [](const InputBatch& batch, size_t sentence) {
        thread_local std::string text;  // megabytes, which are slow to get afresh from the system
        unlocked([&] { batch.write_grammar(sentence, text); });
        return to_bytes(text);
      });
}

// Phrases come as their symbols end to end, and where each starts.
void bind_counts(nb::module_& module) {
  using Symbols = mtfeat::Numpy<int32_t>;
  using Rows = mtfeat::Numpy<int64_t>;
  static const auto phrase = [](const Symbols& symbols, const Rows& starts, size_t row) {
    return Pattern{symbols.data() + starts(row), size_t(starts(row + 1) - starts(row))};
  };
  nb::class_<PhraseIndex>(module, "PhraseIndex")
      .def(nb::init<const Text&, uint32_t, uint32_t>(), nb::keep_alive<1, 2>())
      .def("count", [](PhraseIndex& index, Symbols symbols, Rows starts) {
        std::vector<double> counts(starts.size() - 1);
        for (size_t row = 0; row < counts.size(); ++row) counts[row] = index.count(phrase(symbols, starts, row));
        return mtfeat::to_numpy<double>(std::move(counts));
      });
  nb::class_<PairCounts>(module, "PairCounts")
      .def(nb::init<const Bitext&, PhraseIndex&, bool>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("count", [](PairCounts& pairs, Symbols sources, Rows source_starts, Rows sides, Symbols targets,
                       Rows target_starts) {
        std::vector<double> counts(sides.size());
        for (size_t row = 0; row < counts.size(); ++row) {
          counts[row] = pairs.count(phrase(sources, source_starts, sides(row)), phrase(targets, target_starts, row));
        }
        return mtfeat::to_numpy<double>(std::move(counts));
      });
}

void bind_phrases(nb::module_& module) {
  using Words = std::vector<Word>;
  nb::class_<PhrasePairs>(module, "PhrasePairs")
      .def(nb::init<const Bitext&, const Concordance&>(), nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("count_counts", &PhrasePairs::count_counts, Unlocked())
      .def("target_counts", [](const PhrasePairs& pairs) {
        auto [hashes, counts] = unlocked([&] { return pairs.target_counts(); });
        return std::pair(mtfeat::to_numpy<uint64_t>(std::move(hashes)), mtfeat::to_numpy<uint32_t>(std::move(counts)));
      });
  nb::class_<PhraseTable::PairCache>(module, "PairCache").def(nb::init<>());
  nb::class_<PhraseTable>(module, "PhraseTable")
      .def(nb::init<const PhrasePairs&, Lexicon&, const std::vector<std::vector<std::string>>&, uint32_t,
                    const Words&, const Words&>(),
           nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("use", &PhraseTable::use, nb::keep_alive<1, 2>())
      .def("words", &PhraseTable::words)
      .def("prepare", &PhraseTable::prepare, Unlocked())
      .def("extract", &PhraseTable::extract, Unlocked())
      .def("gather", &PhraseTable::gather, Unlocked())
      .def("count_targets", &PhraseTable::count_targets, Unlocked())
      .def("look_up_targets", [](PhraseTable& table, mtfeat::Numpy<uint64_t> hashes, mtfeat::Numpy<uint32_t> counts) {
        return hashes.size() == counts.size() && table.look_up_targets(hashes.data(), counts.data(), hashes.size());
      })
      .def(
          "lines",
          [](const PhraseTable& table, size_t begin, size_t end, const std::optional<CountsOfCounts>& smoothing) {
            const auto [phrases, reordering] = unlocked([&] { return table.lines(begin, end, smoothing); });
            return std::pair(to_bytes(phrases), to_bytes(reordering));
          },
          nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace

NB_MODULE(_corpus, module) {
  bind_text(module);
  bind_ngrams(module);
  bind_bitext(module);
  bind_counts(module);
  bind_aligner(module);
  bind_extractor(module);
  bind_phrases(module);
}
