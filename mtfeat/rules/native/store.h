// Builds a store's table from the grammars of many sentences. They share most of their source sides, so a run of
// lines with one source side is parsed only the first time that its text is seen.
#pragma once

#include "common/reader.h"

namespace mtfeat {

class StoreBuilder : public Reader {
 public:
  using Reader::Reader;

  // Adds lines of a grammar, of which the first has the number `line`. Returns two numbers for each run: the index
  // of its first rule in the table, and how many rules it has.
  std::vector<uint32_t> add(View text, size_t line) {
    std::vector<uint32_t> runs;
    while (!text.empty()) {
      const char* begin = text.data();
      const View side = through_source(take_line(text));
      size_t count = 1;
      for (; !text.empty() && text.substr(0, side.size()) == side; ++count) take_line(text);
      const View run = between(begin, text.data());
      const auto [entry, is_new] = runs_.try_emplace(std::hash<View>()(run));
      Run& stored = entry->second;
      if (is_new) {
        feed(run, line);
        stored.rule_count = uint32_t(lines.size());  // `lines` has those of the last feed alone
        stored.first_rule = uint32_t(table.rules.size - lines.size());
      }
      runs.insert(runs.end(), {stored.first_rule, stored.rule_count});
      line += count;
    }
    return runs;
  }

 private:
  struct Run {
    uint32_t first_rule = 0;
    uint32_t rule_count = 0;
  };

  // Returns the start of the line, up to and including the separator after its source side.
  View through_source(View line) const {
    constexpr View kSeparator = "|||";
    size_t end = line.find(kSeparator);
    if (layout.format == Format::cdec && end != View::npos)  // the first field is the label
      end = line.find(kSeparator, end + kSeparator.size());
    return end == View::npos ? line : line.substr(0, end + kSeparator.size());
  }

  std::unordered_map<size_t, Run> runs_;  // by the hash of their text
};

}  // namespace mtfeat
