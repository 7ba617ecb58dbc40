// Adds up a derivation's feature values, arc by arc, into one row of an n-best list.
#include "builtin/feature_row.h"

namespace mtfeat {

FeatureRow::FeatureRow(RuleScorer& scorer) : settings_(scorer.request.settings), models_(scorer.models) {
  for (const ReorderingModel* model : settings_.reordering) {
    ReorderingSum& sum = reordering_.emplace_back();
    for (const std::string& name : model->names) sum.columns.push_back(column(name));
  }
  for (const ModelFeatures& each : settings_.models) {
    std::vector<uint32_t>& columns = model_columns_.emplace_back();
    for (const ScaledFeature& feature : each.features) columns.push_back(column(feature.name));
  }
  for (int count = 0; count < kCounts; ++count) count_columns_[count] = column(settings_.counts[count].name);
  start();
}

void FeatureRow::start() {
  std::fill(row_.begin(), row_.end(), 0);
  models_.clear_values();
  for (ReorderingSum& sum : reordering_) sum.previous_scores = nullptr;
  previous_ = {0, 0};
  scores_end_ = true;
}

uint32_t FeatureRow::column(View name) {
  if (name.empty()) return kNone;
  const uint32_t column = names_.add(name);
  row_.resize(names_.size());
  return column;
}

// A grammar's rules mostly have the same features, so the last rule's columns are tried first.
const std::vector<uint32_t>& FeatureRow::columns_of(const Grammar& grammar, Slice<uint32_t> names) {
  if (!last_columns_ || names.data != last_names_) last_columns_ = &columns_by_rule_features_[names.data];
  last_names_ = names.data;
  for (size_t at = last_columns_->size(); at < names.size; ++at)
    last_columns_->push_back(column(grammar.settings.feature_name(grammar.table, names[at])));
  return *last_columns_;
}

void FeatureRow::add_rule(const Arc& arc) {
  const Grammar& grammar = *arc.grammar;
  const Slice<uint32_t> names = grammar.table.names(*arc.rule);
  const std::vector<uint32_t>& columns = columns_of(grammar, names);
  const double* const values = grammar.table.values(*arc.rule);
  for (size_t at = 0; at < names.size; ++at) add(columns[at], values[at]);
  for (const Column* each : grammar.columns) {
    auto add_value = [&](size_t name, double value) { add(column(each->names[name]), value); };
    each->for_each(each->row(grammar.rules, arc.index, arc.match), add_value);
  }
  for (int count = 0; count < kCounts; ++count)
    if (count_columns_[count] != kNone) row_[count_columns_[count]] += settings_.counts[count].scale * rule_counts(grammar, *arc.rule)[count];
}

FeatureRow::Yield FeatureRow::add_yield(const Arc& arc, const DerivationScorer::Tails& tails) {
  if (settings_.search == SearchSettings::kPhrases) add_phrase_order(arc);
  const Yield part = models_.apply(*arc.grammar, *arc.rule, arc.span(), tails);
  return arc.follows_tail() ? models_.join(tails[0], part) : part;
}

void FeatureRow::add_phrase_order(const Arc& arc) {
  add(count_columns_[kDistortion], settings_.counts[kDistortion].scale * std::abs(arc.start - previous_.second));
  const Orientation direction = orientation(previous_, arc.span());
  for (size_t at = 0; at < reordering_.size(); ++at) {
    const ReorderingModel& model = *settings_.reordering[at];
    auto& [columns, previous_scores] = reordering_[at];
    const double* scores = model.scores(arc.grammar->table, *arc.rule);
    if (const int backward = model.backward[direction]; backward >= 0) add(columns[backward], scores[backward]);
    if (const int forward = model.forward[direction]; forward >= 0 && previous_scores) add(columns[forward], previous_scores[forward]);
    previous_scores = scores;
  }
  previous_ = arc.span();
  scores_end_ = scores_end_after(arc.grammar->target(*arc.rule));
}

void FeatureRow::finish(Yield whole, std::vector<double>& rows) {
  const Yield sentence = models_.join(models_.start(), whole);
  if (scores_end_) models_.finish(sentence);
  const std::vector<Values>& values = models_.values();
  for (size_t model = 0; model < values.size(); ++model)
    for (size_t at = 0; at < model_columns_[model].size(); ++at)
      add(model_columns_[model][at], settings_.models[model].features[at].scale * values[model][at]);
  rows.insert(rows.end(), row_.begin(), row_.end());
  start();
}

}  // namespace mtfeat
