// A reordering table's lines. Most pairs are rare and have the same few sets of scores, so each set is parsed and kept once.
#pragma once

#include "builtin/key_table.h"
#include "common/reader.h"

namespace mtfeat {

// The hash of a phrase pair's spelling, since each table numbers its words in its own way.
class PairKey {
 public:
  void add_source_word(View word) { add(word.substr(0, word.find("␟"))); }  // less the mark of its position
  void end_source() { hash_ = mix(~hash_); }
  void add_target_word(View word) { add(word); }
  uint64_t value() const { return hash_; }

 private:
  void add(View word) { hash_ = mix(hash_ + hash_text(word)); }

  uint64_t hash_ = 0;
};

class ReorderingLines {
 public:
  explicit ReorderingLines(size_t columns) : reader_({Format::moses_phrase, columns}) {}

  // Adds lines that have been checked to be phrase pairs with their scores.
  void add(View text) {
    View last_source;
    PairKey source_key = key_of_source(last_source);
    while (!text.empty()) {
      const View line = take_line(text);
      View rest = line;
      const View source = take_field(rest);
      if (source != last_source) source_key = key_of_source(source);
      last_source = source;
      PairKey key = source_key;
      View target = without_label(take_field(rest));
      for (View word; !(word = take_token(target)).empty();) key.add_target_word(word);
      keys.push_back(key.value());
      uint32_t& rule = rules_by_scores_[mix(std::hash<View>()(take_field(rest)))];
      if (rule == kNone) rule = parse(line);
      rules_.push_back(rule);
    }
  }

  // A value for each column.
  const double* scores(uint32_t line) const { return reader_.table.values(reader_.table.rules[rules_[line]]); }

  size_t columns() const { return reader_.layout.columns; }

  std::vector<uint64_t> keys;  // by line

 private:
  uint32_t parse(View line) {
    reader_.feed(line, 1);
    if (reader_.lines.empty()) throw ParseError("a line of the reordering table cannot be read", 0);
    return uint32_t(reader_.table.rules.size - 1);
  }

  static View take_field(View& line) {
    const View field = line.substr(0, line.find("|||"));
    line.remove_prefix(std::min(field.size() + 3, line.size()));
    return field;
  }

  // Moses takes a last word in brackets for the side's label.
  static View without_label(View side) {
    side = trim_right(side);
    if (side.empty() || side.back() != ']') return side;
    View words = side;
    return is_bracketed(take_last_token(words)) ? words : side;
  }

  static PairKey key_of_source(View source) {
    PairKey key;
    source = without_label(source);
    for (View word; !(word = take_token(source)).empty();) key.add_source_word(word);
    key.end_source();
    return key;
  }

  Reader reader_;                // of the first line that has each set of scores
  KeyTable rules_by_scores_;     // its rules, by a hash of the scores' text
  std::vector<uint32_t> rules_;  // by line, the rule that has its scores
};

}  // namespace mtfeat
