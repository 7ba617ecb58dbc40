// Puts extracted rules straight into a store's table (common/table.h), so that they are never written and parsed.
// A rule's tail is the text of its fields after the alignment, such as Moses's counts.
#include "table_builder.h"

#include <array>

#include "large_vector.h"

namespace corpus {

namespace {

template <class Item>
void reserve_more(Array<Item>& items, size_t more) {
  items.reserve(items.size + more);
  ask_for_huge_pages(items.end(), more * sizeof(Item));
}

}  // namespace

TableBuilder::TableBuilder(const Bitext& bitext, const std::vector<std::string>& features)
    : bitext_(bitext), feature_count_(features.size()), source_symbols_(bitext.source.vocabulary.size(), -1),
      target_symbols_(bitext.target.vocabulary.size(), -1) {
  std::vector<uint32_t> names;
  for (const std::string& name : features) names.push_back(table.features.add(name));
  table.name_lists.add({});  // number 0 is the empty list, as it is the empty tail
  rule_.names = table.name_lists.add({reinterpret_cast<const char*>(names.data()), names.size() * sizeof names[0]});
  rule_.label = table.labels.add("X");
  table.tails.add({});
}

void TableBuilder::reserve(size_t rules, size_t items) {
  reserve_more(table.rules, rules);
  reserve_more(table.scores, rules * feature_count_);
  reserve_more(table.symbols, items);
  reserve_more(table.alignment_points, items);
}

mtfeat::Symbol TableBuilder::symbol_of(Word word, const FinishedText& text, std::vector<mtfeat::Symbol>& known) {
  if (known[word] < 0) known[word] = mtfeat::Symbol(table.words.add(text.vocabulary[word]));
  return known[word];
}

void TableBuilder::number_source_words(Slice<Word> side) {
  for (Word word : side) {
    if (word >= kFirstWord) symbol_of(word, bitext_.source, source_symbols_);
  }
}

void TableBuilder::number_target_words(Slice<Word> side) {
  for (Word word : side) {
    if (word >= kFirstWord) symbol_of(word, bitext_.target, target_symbols_);
  }
}

void TableBuilder::add_side(Slice<Word> side) {
  rule_.side = uint32_t(table.sides.size);
  rule_.arity = std::count_if(side.begin(), side.end(), [](Word word) { return word < kFirstWord; });
  table.sides.push_back({uint32_t(table.symbols.size), uint32_t(side.size)});
  for (Word word : side) {
    table.symbols.push_back(word < kFirstWord ? mtfeat::nonterminal_symbol(rule_.label)
                                              : symbol_of(word, bitext_.source, source_symbols_));
  }
}

void TableBuilder::add_rule(Slice<Word> target, size_t point_count, View tail) {
  const size_t first_point = size_t(rule_.first_point) + rule_.point_count;  // after the previous rule's
  const size_t first_value = table.rules.size * feature_count_;
  if (std::max({first_value, table.symbols.size, first_point}) > mtfeat::kNone / 2) {
    throw std::overflow_error("too many rules");
  }
  rule_.target = uint32_t(table.symbols.size);
  rule_.target_size = uint16_t(target.size);
  rule_.first_point = uint32_t(first_point);
  rule_.point_count = uint16_t(point_count);
  rule_.values = uint32_t(first_value);
  rule_.tail = tail.empty() ? 0 : table.tails.add(tail);
  table.rules.push_back(rule_);
  std::array<mtfeat::Symbol, kMaxSpan> symbols;
  std::transform(target.begin(), target.end(), symbols.begin(), [&](Word word) {
    return word < kFirstWord ? mtfeat::nonterminal_symbol(word) : symbol_of(word, bitext_.target, target_symbols_);
  });
  table.symbols.append(symbols.data(), target.size);
}

}  // namespace corpus
