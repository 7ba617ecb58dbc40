// Reads, matches and writes damaged cdec and Moses tables. `make fuzz` runs it under sanitizers.

#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "../decoders/common/cdec_syntax.cpp"
#include "../decoders/common/cdec_usual_lines.cpp"
#include "../decoders/common/match.cpp"
#include "../decoders/common/moses_syntax.cpp"
#include "../decoders/common/reader.cpp"
#include "../mtfeat/rules/native/table_filter.h"
#include "../mtfeat/rules/native/table_index.h"
#include "../mtfeat/rules/native/store.h"
#include "../mtfeat/rules/native/writer.cpp"
#include "damage.h"

using namespace mtfeat;

namespace {

// In the order of `Format`.
const std::string kTables[] = {
    "[X] ||| a b ||| p ||| LongerName=0.123456789012 G=-2e-1 ||| 0-0\n"
    "[X] ||| a b ||| q p ||| LongerName=0.25 G=1 ||| 0-0 1-1\n[X] ||| a [X,1] b c ||| [1] q ||| 0.5;F=2\n"
    "[X] ||| [X] c [Y,2] ||| [Y,2] p [1] ||| G=1 ||| 1-1 ||| (X p)\n[Y] ||| b |||\n",
    "a b ||| p|N ||| 0.5 1e-3 ||| 0-0 1-0 ||| 1 1 1 ||| s 1 t 2 ||| {{Counts 1 1 1}}\nc ||| q ||| .5 1\n",
    "a [X][X] b c [X] ||| [X][X] p [X] ||| 0.5 1 ||| 1-0 0-1 ||| 1 1 1 ||| |||\nb c [X] ||| q [X] ||| 1 1 ||| 0-0\n"};
const std::vector<std::string> kPieces = {" ", "\n", "\t", "|",  "|||", " ||| ", "[",   "]",    " [X] ", "[X][X]", "[1]",
                                          "=", ";",  "-",  "9-9", "1e999", "{{", "}}", "nan", " a",    "é",      "[X,2]"};

}  // namespace

int main(int count, char** arguments) {
  const int rounds = count > 1 ? std::atoi(arguments[1]) : 1000;
  size_t rules = 0, problems = 0;
  for (int round = 0; round < rounds; ++round) {
    std::mt19937 random(round);
    const std::string damaged = damage(kTables[round % 3], kPieces, random);
    const std::vector<char> exact(damaged.begin(), damaged.end());  // so that reading past the end is caught
    const View text(exact.data(), exact.size());
    const Layout layout{Format(round % 3), round % 3 ? 2u : 0u, random() % 2 == 0, random() % 2 == 0, {"Taken"}};
    Reader reader(layout);
    reader.feed(text, 1);
    StoreBuilder(layout).add(text, 1);
    std::vector<uint32_t> all(reader.lines.size());
    std::iota(all.begin(), all.end(), 0);
    const RuleList list(reader.table, all);
    Tokens words(random() % 8);
    for (std::string& word : words) word = "aabbc"[random() % 5];
    find_phrases(list, words, round % 3);
    TableFilter({words, {"c"}}, round % 3).add(reader);
    line_runs(reader, text, 1);
    const Column column{Column::kByRule, {"New"}, 1, std::vector<double>(list.size())};
    const RuleApplications applications(list, words, Tokens(words.size(), "@"), round % 3, 1 + random() % 8);
    const Column span_specific{Column::kByApplication, {"At"}, 1, std::vector<double>(applications.first_applications.back()), {}, {}, {}, &applications};
    splice(reader, list, {&column, &span_specific}, round % 3 == 1);
    write_rules(list, {layout.format, false});
    write_rules(list, {round % 3 ? Format::cdec : Format::moses_chart, true, {}, {}, {}, {0, kNone}});
    rules += list.size();
    problems += reader.problems.size();
  }
  std::printf("%d rounds: %zu rules read, %zu problems reported\n", rounds, rules, problems);
}
