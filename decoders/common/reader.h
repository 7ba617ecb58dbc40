// The one reader of rules, in cdec's and Moses's syntax: for decoding, annotating, converting and checking.
#pragma once

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "common/recent_tokens.h"
#include "common/table.h"

namespace mtfeat {

// What the lines must look like.
struct Layout {
  Format format = Format::cdec;
  size_t columns = 0;  // Moses's dense scores
  bool source_factors = false, target_factors = false;
  std::unordered_set<std::string> taken;  // feature names that the lines must not have yet
};

struct Problem {
  enum Severity {
    kMisread,       // the real decoder misreads the line
    kStopsDecoder,  // the real decoder stops at the line
    kUnreadable,    // mtfeat cannot read it either
  };

  size_t line;
  Severity severity;
  std::string message;
};

// Where added values go, and how many field separators the line lacks up to there.
struct Slot {
  const char* at = nullptr;
  int missing = 0;
};

// A rule as it was written.
struct Line {
  View text, source;
  Slot scores, sparse;
};

// Splits a line into its fields. Moses splits at every |||; cdec only where it is a token of its own.
void split_fields(View line, Format format, std::vector<View>& fields);

bool take_usual_feature(View& text, View name, double& value);

// Removes an alignment point such as " 1-2" from the start of the text. Most have a single digit on each side.
inline bool take_usual_point(View& text, AlignmentPoint& point) {
  if (text.size() < 4 || text[0] != ' ' || !is_digit(text[1]) || text[2] != '-' || !is_digit(text[3])) return false;
  if (text.size() > 4 && text[4] != ' ' && text[4] != '\n') return false;
  point = {uint16_t(text[1] - '0'), uint16_t(text[3] - '0')};
  text.remove_prefix(4);
  return true;
}

class Reader {
 public:
  explicit Reader(Layout layout);

  // Announces so many bytes of lines that an earlier reading has checked, and that only a search will use.
  // Their fields after the alignment are then neither checked again nor kept, but for the sparse features.
  void expect_checked(size_t bytes);
  // Blank and unreadable lines give no rule.
  void feed(View text, size_t first_line);
  // Adds a pass-through rule. It takes any word, even one that the syntax cannot express.
  void add_pass_through(View label, View word, View translation);

  const Layout layout;
  Table table;
  std::vector<Problem> problems;
  std::vector<size_t> line_numbers;  // by rule
  std::vector<Line> lines;           // the last feed's rules, valid as long as its text lives

 private:
  // Each of these returns false for an unreadable line.
  bool read_cdec(Line& line);
  bool read_cdec_source(View text);
  bool read_cdec_target(View text);
  bool read_cdec_features(View field);
  bool read_moses(Line& line);
  bool read_moses_source(View text);
  bool read_moses_target(View text, View source);
  bool pair_moses_nonterminals();
  bool read_moses_scores(View field, View line);
  bool read_moses_sparse(View field);
  void check_moses_tail();
  bool read_alignment(View field);
  bool find_side(View text);
  bool add_value(View name, double value);
  bool add_rule(View tail);

  // Each of these returns false for anything unusual, which those above must then read.
  bool read_usual_cdec(View& text);
  bool read_usual_target(View& text);
  bool read_usual_features(View& text);
  bool read_usual_alignment(View& text);
  std::optional<Symbol> usual_symbol(View token);
  void follow(const Line& line);

  void read_line(View text);
  bool is_full() const { return std::max({table.scores.size, table.symbols.size, table.alignment_points.size}) > kNone / 2; }
  void reserve(size_t bytes);
  void add_side(View text);
  View field(size_t index) const { return index < fields_.size() ? fields_[index] : View(); }
  Slot slot_after(size_t field, View line) const;
  void check_bars(View word, bool factored);
  void report(Problem::Severity severity, std::string message);
  bool fail(std::string message);

  bool is_checked_ = false;

  // The rule being read. Neighbouring lines mostly share their source side and feature names.
  size_t line_ = 0;
  Rule rule_{};
  std::vector<View> fields_;
  std::vector<Symbol> source_, target_;
  std::vector<uint32_t> nonterminal_labels_, names_, previous_names_;
  std::vector<AlignmentPoint> alignment_;
  std::vector<double> values_;
  View usual_start_;  // of the last line, up to its target side; empty if that line is no example for the next
  std::optional<RecentTokens> recent_tokens_;
};

}  // namespace mtfeat
