// Feeds damaged cdec and Moses tables to the scanner of mtfeat.rules. `make fuzz` runs it under sanitizers.

#include <cstdio>
#include <cstdlib>

#include "../mtfeat/rules/native/match.h"
#include "damage.h"

using namespace mtfeat;

namespace {

// In the order of `Format`.
const std::string kTables[] = {
    "[X] ||| a b ||| p ||| LongerName=0.123456789012 G=-2e-1 ||| 0-0\n[X] ||| a [X,1] b c ||| [1] q ||| 0.5;F=2\n"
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
    const Text text(exact.data(), exact.size());
    is_clean(text);
    const Block block(text, {Format(round % 3), 2, random() % 2 == 0, random() % 2 == 0, {"Taken"}});
    std::vector<std::string> words(random() % 8);
    for (std::string& word : words) word = "aabbc"[random() % 5];
    find_places(block, words);
    Cutter({words, {"c"}}).add(block);
    const Splice splice(block, {{kScores, false, std::vector<Text>(block.sides.size(), " 1")},
                                {round % 3 ? kSparse : kScores, true, std::vector<Text>(block.rules.size(), " s")}});
    std::vector<char> out(splice.size());
    splice.write(out.data());
    rules += block.rules.size();
    problems += block.problems.size();
  }
  std::printf("%d rounds: %zu rules read, %zu problems reported\n", rounds, rules, problems);
}
