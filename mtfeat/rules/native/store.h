// The rules of many sentences as one table. Sentences share most of their source sides, and a side's rules are
// parsed and kept once.
#pragma once

#include "common/reader.h"

namespace mtfeat {

class StoreBuilder : public Reader {
 public:
  using Reader::Reader;

  // Returns where the rules of these lines are in the table: the first and the count, for each run of them.
  std::vector<uint32_t> add(View text, size_t line) {
    std::vector<uint32_t> runs;
    while (!text.empty()) {
      const char* begin = text.data();
      const View side = through_source(take_line(text));
      size_t count = 1;
      for (; !text.empty() && text.substr(0, side.size()) == side; ++count) take_line(text);
      const View run = between(begin, text.data());
      const auto [known, added] = runs_.try_emplace(std::hash<View>()(run));
      if (added) {
        feed(run, line);
        known->second = {uint32_t(table.rules.size - lines.size()), uint32_t(lines.size())};
      }
      runs.insert(runs.end(), {known->second.first, known->second.second});
      line += count;
    }
    return runs;
  }

 private:
  // Returns the start of the line, up to and including the separator after its source side.
  View through_source(View line) const {
    const size_t first = line.find("|||");
    const size_t end = layout.format == Format::cdec && first != View::npos ? line.find("|||", first + 3) : first;
    return line.substr(0, end == View::npos ? end : end + 3);
  }

  std::unordered_map<size_t, std::pair<uint32_t, uint32_t>> runs_;  // by the hash of their text
};

}  // namespace mtfeat
