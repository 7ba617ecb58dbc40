// A block of table lines: checked, grouped by source side, and written back with added text.
#pragma once

#include <memory_resource>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "text.h"

namespace mtfeat {

enum class Format { cdec, moses_phrase, moses_chart };

// What the lines must look like.
struct Layout {
  Format format = Format::cdec;
  int columns = 0;  // Moses's dense scores
  bool source_factors = false, target_factors = false;
  std::unordered_set<std::string> taken;  // feature names that the lines must not have yet
};

struct Problem {
  uint32_t line;  // from 0
  bool fatal;     // otherwise the decoder runs on, but misreads the line
  std::string message;
};

struct Side {
  Text text;
  std::pmr::vector<Text> symbols;  // a word's first factor; empty for a gap
  std::pmr::vector<Text> labels;   // of the gaps
  uint32_t first_rule = 0, rules = 0;
};

// Where added values go, and how many field separators the line lacks up to there.
struct Slot {
  const char* at = nullptr;
  int missing = 0;
};
enum { kScores, kSparse };

struct Rule {
  Text text;  // without the newline
  uint32_t line = 0, side = 0;
  Slot slots[2];
};

// Text to add in one slot: a string for each source side, or for each rule.
struct Layer {
  int slot;
  bool per_rule;
  std::vector<Text> texts;
};

class Block {
  std::pmr::monotonic_buffer_resource arena_{1 << 16};  // for the sides' many small lists, so it comes first

 public:
  // `text` must outlive the block. Lines with a fatal problem, and blank ones, give no rule.
  Block(Text text, Layout layout);

  Format format() const { return layout_.format; }

  std::vector<Rule> rules;
  std::vector<Side> sides;
  std::vector<Problem> problems;
  std::vector<Text> names;  // of the named features, in order of appearance
  uint32_t blank_lines = 0;

 private:
  // Each reader returns false after a fatal problem.
  bool read_cdec(Rule& rule);
  bool read_cdec_source(Side& side);
  bool read_cdec_target(Text target, const Side& side);
  bool read_cdec_features(Text field);
  bool read_moses(Rule& rule);
  bool read_moses_source(Side& side);
  bool read_moses_target(Text target, Text alignment, const Side& side);
  bool read_moses_scores(Text field, Text line);
  bool read_moses_sparse(Text field);
  bool read_moses_properties(Text field);
  bool read_alignment(Text field);
  bool find_side(Text source, Rule& rule);
  bool add_name(Text name);
  void split_fields(Text line);
  Slot slot_after(size_t field, Text line) const;
  void check_bars(Text word, bool factored);
  bool fail(std::string message);
  void warn(std::string message);

  Layout layout_;
  uint32_t line_ = 0;
  std::vector<Text> fields_, target_, line_names_;
  std::pmr::unordered_map<Text, uint32_t> side_ids_{&arena_};
  std::unordered_set<Text> known_names_;
};

// A block's rules with text added. Every other byte stays as it is.
class Splice {
 public:
  Splice(const Block& block, std::vector<Layer> layers);
  size_t size() const;
  void write(char* out) const;

 private:
  template <class Write>
  void for_each_piece(Write write) const;

  const Block& block_;
  std::vector<Layer> layers_;
};

}  // namespace mtfeat
