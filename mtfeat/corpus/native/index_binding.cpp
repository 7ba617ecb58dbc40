// The Python bindings for indexing a corpus, extracting rules from it and counting in it.
#include "index_binding.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "counts.h"
#include "grammars.h"
#include "phrase_scores.h"

namespace corpus {

namespace {

using mtfeat::BlobReader;
using mtfeat::Numpy;
using mtfeat::Unlocked;
using mtfeat::unlocked;
using mtfeat::to_bytes;
using mtfeat::to_numpy;
using mtfeat::view;
using Words = std::vector<Word>;
template <size_t Argument>
using Holds = nb::keep_alive<1, Argument + 1>;  // the new object keeps this argument alive, counting from 1

mtfeat::BlobWriter writer(const nb::callable& write) {
  return {[&](View part) { write(nb::steal(PyMemoryView_FromMemory(const_cast<char*>(part.data()), part.size(), PyBUF_READ))); }};
}

template <class Part>
void save(Part& part, const nb::callable& write) {
  mtfeat::BlobWriter blob = writer(write);
  part.transfer(blob);
}

template <class Part>
Part mapped(const Numpy<uint8_t>& bytes) {
  return Part(BlobReader{view(bytes)});
}

// Lends NumPy an array of word numbers or positions, which are all below 2^31.
auto lend(Slice<uint32_t> items) {
  return nb::ndarray<nb::numpy, const int32_t, nb::ndim<1>>(reinterpret_cast<const int32_t*>(items.data), {items.size});
}

nb::list to_arrays(std::vector<std::vector<uint32_t>> rows) {
  nb::list arrays;
  for (std::vector<uint32_t>& row : rows) arrays.append(to_numpy<uint32_t>(std::move(row)));
  return arrays;
}

std::vector<size_t> sentences_with(const FinishedText& text, const Words& words) {
  const std::vector<bool> wanted = mark_words(text, words);
  std::vector<size_t> found;
  for (size_t sentence = 0; sentence < text.sentences(); ++sentence) {
    const Slice<Word> own = text.words({text.starts[sentence], text.starts[sentence + 1]});
    if (std::any_of(own.begin(), own.end(), [&](Word word) { return wanted[word]; })) found.push_back(sentence);
  }
  return found;
}

std::vector<View> spell(const FinishedText& text, const Words& words) {
  std::vector<View> spellings;
  for (Word word : words) {
    if (word >= text.vocabulary.size()) throw std::out_of_range("no such word");
    spellings.push_back(text.vocabulary[word]);
  }
  return spellings;
}

// Lists the source and the target position of each alignment point, end to end.
std::vector<int32_t> links(const Bitext& bitext) {
  const auto last = Position(bitext.source.tokens.size - 1);
  std::vector<int32_t> pairs;
  pairs.reserve(2 * bitext.partners({0, last}).size);
  for (Position at = 0; at < last; ++at) {
    for (Position partner : bitext.partners(at)) pairs.insert(pairs.end(), {int32_t(at), int32_t(partner)});
  }
  return pairs;
}

void bind_parts(nb::module_& module) {
  module.attr("MAX_SPAN") = kMaxSpan;
  nb::class_<FinishedText>(module, "FinishedText")
      .def(nb::init<Text&>())
      .def("ids", [](const FinishedText& text) { return lend(text.tokens); }, nb::rv_policy::reference_internal)
      .def("starts", [](const FinishedText& text) { return lend(text.starts); }, nb::rv_policy::reference_internal)
      .def("find", &FinishedText::find)
      .def("knows", [](const FinishedText& text, View word) { return text.find(word) != kNoWord; })
      .def("spell", &spell)
      .def("unusual_words", [](const FinishedText& text) { return Words(text.unusual_words.begin(), text.unusual_words.end()); })
      .def("sentences_with", &sentences_with)
      .def_prop_ro("sentences", &FinishedText::sentences)
      .def_prop_ro("vocabulary_size", [](const FinishedText& text) { return text.vocabulary.size(); });
  nb::class_<BadPoint>(module, "BadPoint")
      .def_ro("sentence", &BadPoint::sentence)
      .def_ro("point", &BadPoint::point);
  nb::class_<Bitext>(module, "Bitext")
      .def(nb::init<Text&, Text&, const Alignment&, uint32_t>())
      .def_static("mapped", &mapped<Bitext>, nb::keep_alive<0, 1>())
      .def("save", &save<Bitext>)
      .def("link", &Bitext::link, Unlocked())
      .def_ro("source", &Bitext::source)
      .def_ro("target", &Bitext::target)
      .def("links", [](const Bitext& bitext) { return to_numpy<int32_t>(unlocked([&] { return links(bitext); })); })
      .def("short_pairs", [](const Bitext& bitext) {
        const std::vector<ShortPair> pairs = unlocked([&] { return bitext.short_pairs(); });
        return nb::bytes(pairs.data(), pairs.size() * sizeof(ShortPair));
      });
  nb::class_<SuffixArray>(module, "SuffixArray")
      .def_static("of", [](const FinishedText& text) { return SuffixArray(text); }, nb::keep_alive<0, 1>(), Unlocked())
      .def_static(
          "mapped", [](const FinishedText& text, const Numpy<uint8_t>& bytes) { return SuffixArray(text, {view(bytes)}); },
          nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>())
      .def("save", &save<SuffixArray>)
      .def("sort", &SuffixArray::sort, Unlocked());
  nb::class_<WordCodes>(module, "WordCodes")
      .def_static("of", [](const FinishedText& text) { return WordCodes(text); }, Unlocked())
      .def_static("mapped", &mapped<WordCodes>, nb::keep_alive<0, 1>())
      .def("save", &save<WordCodes>);
  nb::class_<Lexicon>(module, "Lexicon")
      .def_static("of", [](const Bitext& bitext) { return Lexicon(bitext); }, Unlocked())
      .def_static("mapped", &mapped<Lexicon>, nb::keep_alive<0, 1>())
      .def("save", &save<Lexicon>);
}

void bind_grammars(nb::module_& module) {
  nb::class_<TableBuilder>(module, "TableBuilder").def("save", [](TableBuilder& builder, const nb::callable& write) {
    builder.table.transfer(writer(write));
  });
  nb::class_<Limits>(module, "Limits").def(nb::init<uint32_t, uint32_t, uint32_t>());
  nb::class_<RuleIndex>(module, "RuleIndex")
      .def(nb::init<const Bitext&, const SuffixArray&, const WordCodes&, const Lexicon&, Limits, const Words&, const Words&>(),
           Holds<1>(), Holds<2>(), Holds<3>(), Holds<4>());
  nb::class_<InputBatch>(module, "InputBatch")
      .def(nb::init<const RuleIndex&, const Sentences&>(), Holds<1>())
      .def_prop_ro("sentences", [](const InputBatch& batch) { return batch.input.sentences(); })
      .def("words", [](const InputBatch& batch) { return batch.input.words; })
      .def("count_sides", [](const InputBatch& batch, size_t sentence) { return batch.grammar(sentence).size(); })
      .def("count_rules", &InputBatch::count_rules)
      .def("extract", &InputBatch::extract, Unlocked());
  nb::class_<GrammarWriter>(module, "GrammarWriter")
      .def(nb::init<const Bitext&>(), Holds<1>())
      // Returns what `encode` makes of the text. It gets a view, which it must not keep.
      .def("write", [](const GrammarWriter& writer, const InputBatch& batch, size_t sentence, size_t begin, size_t end,
                       const nb::callable& encode) {
        thread_local std::string buffer;
        const View text = unlocked([&] {
          const std::vector<const SideRules*> sides = batch.grammar(sentence);
          const size_t stop = std::min(end, sides.size());
          const size_t start = std::min(begin, stop);
          return writer.write({sides.data() + start, stop - start}, buffer);
        });
        return encode(nb::steal(PyMemoryView_FromMemory(buffer.data(), Py_ssize_t(text.size()), PyBUF_READ)));
      });
  nb::class_<GrammarStore>(module, "GrammarStore")
      .def(nb::init<const Bitext&>(), Holds<1>())
      .def("add", [](GrammarStore& store, const InputBatch& batch, size_t threads) {
        return to_arrays(unlocked([&] { return store.add(batch, threads); }));
      })
      .def("save", [](GrammarStore& store, const nb::callable& write) { store.save(writer(write)); });
}

void bind_phrases(nb::module_& module) {
  using Smoothing = std::optional<CountsOfCounts>;
  nb::class_<PhrasePairs>(module, "PhrasePairs")
      .def(nb::init<const Bitext&, uint32_t>(), Holds<1>())
      .def("count_counts", &PhrasePairs::count_counts, Unlocked())
      .def("count_all_targets", [](const PhrasePairs& pairs, uint32_t part, uint32_t parts) {
        auto [hashes, counts] = unlocked([&] { return count_all_targets(pairs, part, parts); });
        return std::pair(to_numpy<uint64_t>(std::move(hashes)), to_numpy<uint32_t>(std::move(counts)));
      });
  nb::class_<PhraseTableIndex>(module, "PhraseTableIndex")
      .def(nb::init<const PhrasePairs&, const SuffixArray&, const Lexicon&, uint32_t, const Words&, const Words&>(),
           Holds<1>(), Holds<2>(), Holds<3>());
  nb::class_<PairCache>(module, "PairCache").def(nb::init<>());
  nb::class_<PhraseTable>(module, "PhraseTable")
      .def(nb::init<const PhraseTableIndex&, const Sentences&, PairCache*>(), nb::arg(), nb::arg(), nb::arg().none(),
           Holds<1>(), Holds<3>())
      .def("words", [](const PhraseTable& table) { return table.input.words; })
      .def("extract", &PhraseTable::extract, Unlocked())
      .def("gather", &PhraseTable::gather, Unlocked())
      .def(
          "count_targets",
          [](PhraseTable& table, size_t begin, size_t end) { table.target_counts.count(table.index.pairs, begin, end); },
          Unlocked())
      .def("look_up_targets", [](PhraseTable& table, Numpy<uint64_t> hashes, Numpy<uint32_t> counts) {
        return table.target_counts.look_up({hashes.data(), hashes.size()}, {counts.data(), counts.size()});
      })
      .def(
          "score",
          [](const PhraseTable& table, size_t begin, size_t end, const Smoothing& smoothing) {
            return unlocked([&] { return ScoredPairs(table, begin, end, smoothing); });
          },
          nb::arg(), nb::arg(), nb::arg().none(), nb::keep_alive<0, 1>());
  nb::class_<ScoredPairs>(module, "ScoredPairs")
      .def("take_logarithms", &ScoredPairs::take_logarithms, Unlocked())
      .def("lines", [](const ScoredPairs& scored) {
        const auto [phrases, reordering] = unlocked([&] { return scored.lines(); });
        return std::pair(to_bytes(phrases), to_bytes(reordering));
      });
  nb::class_<PhraseStore>(module, "PhraseStore")
      .def(nb::init<const PhraseTable&>(), Holds<1>())
      .def("add", &PhraseStore::add, Unlocked())
      .def("runs", [](const PhraseStore& store) { return to_arrays(store.runs); })
      .def_ro("phrases", &PhraseStore::phrases)
      .def_ro("reordering", &PhraseStore::reordering);
}

// Phrases come as their symbols end to end, and where each starts.
void bind_counts(nb::module_& module) {
  using Symbols = Numpy<int32_t>;
  using Rows = Numpy<int64_t>;
  static const auto phrase = [](const Symbols& symbols, const Rows& starts, size_t row) {
    return Pattern{symbols.data() + starts(row), size_t(starts(row + 1) - starts(row))};
  };
  nb::class_<PhraseIndex>(module, "PhraseIndex")
      .def(nb::init<const SuffixArray&, uint32_t, uint32_t>(), Holds<1>())
      .def("count", [](PhraseIndex& index, Symbols symbols, Rows starts) {
        std::vector<double> counts(starts.size() - 1);
        for (size_t row = 0; row < counts.size(); ++row) counts[row] = index.count(phrase(symbols, starts, row));
        return to_numpy<double>(std::move(counts));
      });
  nb::class_<PairCounts>(module, "PairCounts")
      .def(nb::init<const Bitext&, PhraseIndex&, bool>(), Holds<1>(), Holds<2>())
      .def("count", [](PairCounts& pairs, Symbols sources, Rows source_starts, Rows sides, Symbols targets,
                       Rows target_starts) {
        std::vector<double> counts(sides.size());
        for (size_t row = 0; row < counts.size(); ++row) {
          counts[row] = pairs.count(phrase(sources, source_starts, sides(row)), phrase(targets, target_starts, row));
        }
        return to_numpy<double>(std::move(counts));
      });
}

}  // namespace

void bind_index(nb::module_& module) {
  bind_parts(module);
  bind_grammars(module);
  bind_phrases(module);
  bind_counts(module);
}

}  // namespace corpus
