// A reordering table's lines, whose scores are parsed only when they are first asked for. The table limit leaves
// the search a few translations of each phrase, so most never are.
#pragma once

#include <deque>
#include <mutex>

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
    for (View rest = blocks_.emplace_back(text); !rest.empty();) {
      View line = lines_.emplace_back(take_line(rest));
      const View source = take_field(line);
      if (source != last_source) source_key = key_of_source(source);
      last_source = source;
      PairKey key = source_key;
      View target = without_label(take_field(line));
      for (View word; !(word = take_token(target)).empty();) key.add_target_word(word);
      keys.push_back(key.value());
    }
  }

  // A value for each column. Any thread may ask.
  const double* scores(uint32_t line) const {
    const std::lock_guard lock(mutex_);
    uint32_t& number = parsed_[mix(line)];
    if (number == kNone) {
      reader_.feed(lines_[line], 1);
      if (reader_.lines.empty()) throw std::invalid_argument("a line of the reordering table cannot be read");
      const Table& table = reader_.table;
      const double* values = table.values(table.rules[table.rules.size - 1]);
      number = uint32_t(scores_.size());
      scores_.emplace_back(values, values + columns());
    }
    return scores_[number].data();
  }

  size_t columns() const { return reader_.layout.columns; }

  std::vector<uint64_t> keys;  // by line

 private:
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

  std::deque<std::string> blocks_;
  std::vector<View> lines_;
  mutable std::mutex mutex_;
  mutable Reader reader_;
  mutable KeyTable parsed_;  // by line, its index in `scores_`
  mutable std::vector<std::vector<double>> scores_;
};

}  // namespace mtfeat
