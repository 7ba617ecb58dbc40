// Computes Moses's scores for extracted phrase pairs, and writes the pairs as text or into a store.
#include "phrase_scores.h"

#include "number_text.h"

namespace corpus {

namespace {

using Pair = SourcePhrase::Pair;

constexpr double kOrientationPrior = 0.5;  // added to each count, as in Moses's training
constexpr size_t kMaxCountBytes = 3 * (kMaxNumberBytes + 1) + sizeof " ||| |||";
constexpr size_t kMaxFieldBytes = 256 + kMaxCountBytes + kMaxSpan * kMaxSpan * sizeof "29-29";  // of all but the phrases

// Returns the factor for each count, as Moses's --GoodTuring does. They never exceed 1, and never fall as the count grows.
std::array<double, 9> good_turing_discounts(const CountsOfCounts& seen) {
  std::array<double, 9> discounts{0.01};
  for (size_t count = 1; count < discounts.size(); ++count) {
    const double discount = (count + 1.0) / count * (seen[count + 1] + 0.1) / (seen[count] + 0.1);
    discounts[count] = std::clamp(discount, discounts[count - 1], 1.0);
  }
  return discounts;
}

char* put_scores(char* out, Slice<double> scores) {
  for (double score : scores) out = put(SixDigits(score).put(out), " ");
  return out;
}

// Writes the fields that follow the alignment.
char* put_counts(char* out, uint64_t target_count, const SourcePhrase& source, const Pair& pair) {
  for (uint64_t count : {target_count, source.count, uint64_t{pair.count}}) out = put_whole(put(out, " "), count);
  return put(out, " ||| |||");
}

std::vector<std::string> column_names(size_t count) {
  std::vector<std::string> names;
  while (names.size() < count) names.push_back("PhraseModel_" + std::to_string(names.size()));
  return names;
}

}  // namespace

ScoredPairs::ScoredPairs(const PhraseTable& table, size_t begin, size_t end, const std::optional<CountsOfCounts>& smoothing)
    : bitext_(table.index.bitext), entries_{table.entries.data() + begin, end - begin} {
  if (begin > end || end > table.entries.size()) throw std::out_of_range("no such phrases");
  const auto discounts = good_turing_discounts(smoothing.value_or(CountsOfCounts{}));
  for (const PhraseTable::Entry& entry : entries_) {
    for (const Pair& pair : entry.source->pairs) {
      const uint32_t target_count = table.target_counts[pair.hash];
      const bool is_discounted = smoothing && pair.count < discounts.size();
      const double count = pair.count * (is_discounted ? discounts[pair.count] : 1);
      Row row{{count / target_count, pair.source_weight, count / entry.source->count, pair.target_weight}, target_count};
      double* score = &row.scores[kPhraseColumns];
      for (const auto& direction : pair.orientations) {
        for (uint32_t seen : direction) *score++ = (seen + kOrientationPrior) / (pair.count + 3 * kOrientationPrior);
      }
      rows_.push_back(row);
    }
  }
}

std::pair<std::string, std::string> ScoredPairs::lines() const {
  std::string phrases;
  std::string reordering;
  char fields[kMaxFieldBytes];
  const Row* row = rows_.data();
  for (const PhraseTable::Entry& entry : entries_) {
    const SourcePhrase& source = *entry.source;
    for (const Pair& pair : source.pairs) {
      const std::string target = phrase_field(bitext_.target, bitext_.target.words(pair.target));
      char* out = put(put_scores(fields, {&row->scores[0], kPhraseColumns}), "||| ");
      for (const mtfeat::AlignmentPoint point : source.alignment(pair)) {
        out = put(put_whole(out, point.source), "-");
        out = put(put_whole(out, point.target), " ");
      }
      out = put_counts(put(out, "|||"), row->target_count, source, pair);
      phrases.append(source.field).append(target).append(fields, out - fields).push_back('\n');

      out = put_scores(fields, {&row->scores[kPhraseColumns], kReorderingColumns});
      reordering.append(source.field).append(target).append(fields, out - fields);
      reordering.back() = '\n';  // in place of the space after the last score
      ++row;
    }
  }
  return {std::move(phrases), std::move(reordering)};
}

void ScoredPairs::take_logarithms() {
  for (Row& row : rows_) {
    for (double& score : row.scores) score = std::max(std::log(SixDigits(score).value()), mtfeat::kMosesFloor);
  }
}

PhraseStore::PhraseStore(const PhraseTable& table)
    : phrases(table.index.bitext, column_names(kPhraseColumns)),
      reordering(table.index.bitext, column_names(kReorderingColumns)), runs(table.input.sentences()) {
  size_t pairs = 0;
  for (const PhraseTable::Entry& entry : table.entries) pairs += entry.source->pairs.size();
  const size_t items = (pairs + table.entries.size()) * table.index.pairs.max_length;
  phrases.reserve(pairs, items);
  reordering.reserve(pairs, items);
}

void PhraseStore::add(const ScoredPairs& scored) {
  char counts[kMaxCountBytes];
  const ScoredPairs::Row* row = scored.rows_.data();
  for (const PhraseTable::Entry& entry : scored.entries_) {
    const SourcePhrase& source = *entry.source;
    for (uint32_t sentence : entry.sentences) {
      runs[sentence].insert(runs[sentence].end(), {uint32_t(phrases.table.rules.size), uint32_t(source.pairs.size())});
    }
    const View text = View(source.field).substr(0, source.field.rfind(" ||| "));
    for (TableBuilder* builder : {&phrases, &reordering}) {
      builder->table.side_texts.add(text);
      builder->add_side(source.words);
    }
    for (const Pair& pair : source.pairs) {
      const Slice<Word> target = scored.bitext_.target.words(pair.target);
      const View tail = mtfeat::between(counts, put_counts(counts, row->target_count, source, pair));
      const Slice<mtfeat::AlignmentPoint> alignment = source.alignment(pair);
      phrases.add_rule(target, alignment.size, tail);
      phrases.table.alignment_points.append(alignment.data, alignment.size);
      phrases.table.scores.append(&row->scores[0], kPhraseColumns);
      reordering.add_rule(target, 0);
      reordering.table.scores.append(&row->scores[kPhraseColumns], reordering.table.features.size());
      ++row;
    }
  }
}

}  // namespace corpus
