// The Python module mtfeat._rules: reading, filtering, indexing and writing tables. mtfeat/_rules.pyi describes it.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "table_filter.h"
#include "table_index.h"
#include "returned_values.h"
#include "rule_maker.h"
#include "store.h"
#include "writer.h"

using namespace mtfeat;

namespace {

// Makes a method that lists the strings of one of a table's vocabularies, in the order of their ids.
auto spellings(Vocabulary Table::*member) {
  return [member](const Table& table) {
    nb::list all;
    for (uint32_t id = 0; id < (table.*member).size(); ++id) all.append((table.*member)[id]);
    return all;
  };
}

// Makes an array of `get` applied to each rule.
template <class Item, class Get>
nb::object gather(const RuleList& rules, Get get) {
  std::vector<Item> items;
  for (size_t rule = 0; rule < rules.size(); ++rule) items.push_back(get(rules[rule]));
  return to_numpy<Item>(std::move(items));
}

// Concatenates the rows `get(0)` to `get(count - 1)`. Returns them, and where each starts.
template <class Number, class Get>
nb::tuple ragged(size_t count, Get get) {
  std::vector<Number> numbers;
  std::vector<int64_t> starts{0};
  for (size_t row = 0; row < count; ++row) {
    const auto items = get(row);
    const auto* first = reinterpret_cast<const Number*>(items.begin());
    const auto* last = reinterpret_cast<const Number*>(items.end());
    numbers.insert(numbers.end(), first, last);
    starts.push_back(starts.back() + items.size);
  }
  return nb::make_tuple(to_numpy<Number>(std::move(numbers)), to_numpy<int64_t>(std::move(starts)));
}

// Returns the alignment points between words. Decoders also accept points at a nonterminal, or outside the rule.
nb::tuple word_alignments(const RuleList& rules) {
  std::vector<int64_t> pairs;
  std::vector<int64_t> starts{0};
  for (size_t rule = 0; rule < rules.size(); ++rule) {
    const auto source = rules.source(rules.side_of[rule]);
    const auto target = rules.table.target(rules[rule]);
    for (const auto [from, to] : rules.table.alignment(rules[rule])) {
      if (from >= source.size || to >= target.size || source[from] < 0 || target[to] < 0) continue;
      pairs.push_back(from);
      pairs.push_back(to);
    }
    starts.push_back(pairs.size() / 2);
  }
  return nb::make_tuple(to_numpy<int64_t>(std::move(pairs)), to_numpy<int64_t>(std::move(starts)));
}

// Returns each rule's value of one feature, or 0 where the rule lacks it.
nb::object scores(const RuleList& rules, View name) {
  const uint32_t id = rules.table.features.find(name);
  return gather<double>(rules, [&](const Rule& rule) {
    const Slice<uint32_t> names = rules.table.names(rule);
    const size_t at = std::find(names.begin(), names.end(), id) - names.begin();
    return at < names.size ? rules.table.values(rule)[at] : 0;
  });
}

// Returns a hash of each rule's source words and target words. Where its nonterminals stand makes no difference.
nb::object word_hashes(const RuleList& rules) {
  auto extend = [](uint64_t hash, Slice<Symbol> side) {
    for (Symbol symbol : side)
      if (symbol >= 0) hash = mix(hash + symbol + 1);
    return mix(~hash);  // marks the side's end
  };
  return gather<uint64_t>(rules, [&](const Rule& rule) {
    return extend(extend(mix(kNone), rules.table.source(rule.side)), rules.table.target(rule));
  });
}

void bind_tables(nb::module_& module) {
  nb::class_<Table>(module, "Table")
      .def("__init__", [](Table* self, const Numpy<uint8_t>& bytes) {
        Table table;
        table.transfer(BlobReader{view(bytes)});
        new (self) Table(std::move(table));
      }, nb::keep_alive<1, 2>())
      .def("save", [](Table& table, nb::callable write) {
        table.transfer(BlobWriter{[&](View part) {
          write(nb::steal(PyMemoryView_FromMemory(const_cast<char*>(part.data()), part.size(), PyBUF_READ)));
        }});
      })
      .def("__len__", [](const Table& table) { return table.rules.size; })
      .def("words", spellings(&Table::words))
      .def("labels", spellings(&Table::labels))
      .def("features", spellings(&Table::features))
      .def("side_texts", spellings(&Table::side_texts))
      .def("tails", spellings(&Table::tails));

  nb::class_<RuleList>(module, "RuleList")
      .def("__init__", [](RuleList* self, const Table& table, const Numpy<uint32_t>& ids) {
        new (self) RuleList(table, to_vector(ids));
      }, nb::keep_alive<1, 2>())
      .def("side_of", [](const RuleList& rules) { return to_numpy<uint32_t>(rules.side_of); })
      .def("side_ids", [](const RuleList& rules) { return to_numpy<uint32_t>(rules.sides); })
      .def("labels", [](const RuleList& rules) { return gather<uint32_t>(rules, [](auto& rule) { return rule.label; }); })
      .def("tails", [](const RuleList& rules) { return gather<uint32_t>(rules, [](auto& rule) { return rule.tail; }); })
      .def("sources", [](const RuleList& rules) {
        return ragged<Symbol>(rules.sides.size(), [&](size_t side) { return rules.source(side); });
      })
      .def("targets", [](const RuleList& rules) {
        return ragged<Symbol>(rules.size(), [&](size_t rule) { return rules.table.target(rules[rule]); });
      })
      .def("links", word_alignments)
      .def("scores", scores)
      .def("word_hashes", word_hashes)
      .def("phrases", [](const RuleList& rules, const Tokens& sentence, bool factored) {
        PhrasePlaces found = find_phrases(rules, sentence, factored);
        return nb::make_tuple(to_numpy<int32_t>(std::move(found.rows)), found.unmatched_rules);
      })
      .def("write", [](const RuleList& rules, int format, bool converted, Tokens words, Tokens labels, Tokens features,
                       std::vector<uint32_t> dense, std::string constants) {
        const Style style{Format(format), converted, std::move(words), labels, features, dense, constants};
        return to_bytes(unlocked([&] { return write_rules(rules, style); }));
      });

  nb::class_<RuleApplications>(module, "RuleApplications")
      .def(nb::init<const RuleList&, const Tokens&, Tokens, bool, int>())
      .def("arrays", [](const RuleApplications& applications) {
        return nb::make_tuple(to_numpy<int64_t>(applications.first_matches), to_numpy<int32_t>(applications.positions),
                              to_numpy<int64_t>(applications.starts));
      });

  nb::class_<Column>(module, "Column")
      .def("__init__", [](Column* self, int level, Tokens names, size_t width, const Numpy<double>& dense,
                          const Numpy<uint32_t>& rows, const Numpy<uint32_t>& ids, const Numpy<double>& values) {
        new (self) Column{Column::Level(level), std::move(names), width,           to_vector(dense),
                          to_vector(rows),      to_vector(ids),   to_vector(values)};
      })
      .def("set_applications", [](Column& column, const RuleApplications& applications) {
        column.applications = &applications;
      }, nb::keep_alive<1, 2>());

  nb::class_<RuleMaker>(module, "RuleMaker")
      .def(nb::init<const RuleList&, nb::tuple, nb::object, nb::list, nb::list, nb::list, nb::list>(), nb::keep_alive<1, 2>())
      .def_ro("sources", &RuleMaker::sources)
      .def("rule", &RuleMaker::rule)
      .def("alignment", &RuleMaker::alignment)
      .def("scores", &RuleMaker::scores);

  nb::class_<ReturnedValues>(module, "ReturnedValues")
      .def(nb::init<nb::iterable, nb::object, double>())
      .def("gather", &ReturnedValues::gather, nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("arrays", &ReturnedValues::arrays)
      .def_ro("names", &ReturnedValues::names)
      .def_ro("row_count", &ReturnedValues::row_count)
      .def_ro("refused", &ReturnedValues::refused);
}

// Constructs a Reader or a StoreBuilder. `taken` names the features that a rule must not have already.
template <class Class>
void construct(Class* self, int format, size_t columns, bool source_factors, bool target_factors, const Tokens& taken) {
  new (self) Class({Format(format), columns, source_factors, target_factors, {taken.begin(), taken.end()}});
}

nb::list take_problems(Reader& reader) {
  nb::list problems;
  for (const Problem& each : std::exchange(reader.problems, {}))
    problems.append(nb::make_tuple(each.line, int(each.severity), each.message));
  return problems;
}

void bind_readers(nb::module_& module) {
  module.def("split_fields", [](View line, int format) {
    std::vector<View> fields;
    split_fields(line, Format(format), fields);
    return fields;
  });

  nb::class_<Reader>(module, "Reader")
      .def("__init__", construct<Reader>)
      .def("feed", [](Reader& reader, const nb::bytes& text, size_t line) { unlocked([&] { reader.feed(view(text), line); }); })
      .def("expect_checked", &Reader::expect_checked)
      .def("add_labels", [](Reader& reader, const std::vector<std::string>& labels) {
        for (const std::string& label : labels) reader.table.labels.add(label);
      })
      .def("add_pass_through", &Reader::add_pass_through)
      .def("take_problems", take_problems)
      .def_ro("table", &Reader::table)
      .def("line_number", [](const Reader& reader, size_t rule) { return reader.line_numbers.at(rule); })
      .def("line", [](const Reader& reader, size_t rule) { return reader.lines.at(rule).text; })
      .def("splice", [](const Reader& reader, const RuleList& rules, const Columns& columns, bool as_dense) {
        return to_bytes(unlocked([&] { return splice(reader, rules, columns, as_dense); }));
      });

  nb::class_<StoreBuilder, Reader>(module, "StoreBuilder")
      .def("__init__", construct<StoreBuilder>)
      .def("start_from", [](StoreBuilder& builder, const Numpy<uint8_t>& saved) {
        builder.table.transfer(BlobCopier{{view(saved)}});
      })
      .def("add", [](StoreBuilder& builder, const nb::bytes& text, size_t line) {
        return to_numpy<uint32_t>(unlocked([&] { return builder.add(view(text), line); }));
      });

  nb::class_<TableFilter>(module, "TableFilter")
      .def(nb::init<const std::vector<Tokens>&, bool>())
      .def("add", &TableFilter::add, Unlocked())
      .def_ro("held_bytes", &TableFilter::held_bytes)
      .def("take", [](TableFilter& filter, size_t sentence) { return to_bytes(filter.take(sentence)); });
}

void bind_index(nb::module_& module) {
  module.def("phrase_keys", [](const std::vector<Tokens>& sentences) { return to_numpy<uint32_t>(phrase_keys(sentences)); });
  module.def("line_runs", [](const Reader& reader, const nb::bytes& block, size_t first_line) {
    const std::vector<LineRun> runs = unlocked([&] { return line_runs(reader, view(block), first_line); });
    const auto* bytes = reinterpret_cast<const uint8_t*>(runs.data());
    return to_numpy<uint8_t>(std::vector<uint8_t>(bytes, bytes + runs.size() * sizeof(LineRun)));
  });
  module.def("read_runs", [](int file, const Numpy<uint8_t>& bytes) -> nb::object {
    const Slice<LineRun> runs{reinterpret_cast<const LineRun*>(bytes.data()), bytes.size() / sizeof(LineRun)};
    size_t size = 0;
    for (const LineRun& run : runs) size += run.size;
    const nb::bytes lines(static_cast<const char*>(nullptr), size);  // to be filled
    char* const text = const_cast<char*>(lines.c_str());
    if (!unlocked([&] { return read_runs(file, runs, text); })) return nb::none();
    return lines;
  });
}

}  // namespace

NB_MODULE(_rules, module) {
  nb::set_leak_warnings(false);  // a stopped run leaves objects in its threads' frames
  bind_tables(module);
  bind_readers(module);
  bind_index(module);
}
