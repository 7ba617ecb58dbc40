// Feeds damaged language models and grammars to the built-in decoder. `make fuzz` runs it under sanitizers.

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>

#include "../decoders/builtin/chart/chart.cpp"
#include "../decoders/builtin/chart/cube_pruning.cpp"
#include "../decoders/builtin/grammar/grammar.cpp"
#include "../decoders/builtin/lm/arpa.cpp"
#include "../decoders/builtin/translate.cpp"
#include "../decoders/common/cdec_syntax.cpp"
#include "../decoders/common/match.cpp"
#include "../decoders/common/moses_syntax.cpp"
#include "../decoders/common/reader.cpp"
#include "damage.h"

using namespace mtfeat;

namespace {

const std::string kModel =
    "\\data\\\nngram 1=5\nngram 2=3\nngram 3=2\nngram 4=1\n\n\\1-grams:\n-1 <unk>\n0 <s> -0.5\n-1 </s>\n-0.5 p -0.1\n"
    "-0.7 q -0.2\n\n\\2-grams:\n-0.1 <s> p -0.3\n-0.2 p q -0.1\n-0.3 q </s>\n\n\\3-grams:\n-0.1 <s> p q -1e-1\n"
    "-0.4 q q p\n\n\\4-grams:\n-0.2 p q p q\n\n\\end\\\n";
const std::string kRules =
    "[X] ||| a ||| p q ||| F=1 G=-2.5e-1 ||| 0-0\n[X] ||| a [X,1] b ||| [1] q p q ||| 0.5;F=2\n[Y] ||| b |||\n"
    "[X] ||| [X] c [Y,2] ||| [Y,2] p [1] ||| G=1\n[X] ||| [Y] ||| [1] p\n[X] ||| [X] [X] ||| [2] [1]\n";
const std::string kGlue = "[S] ||| [X] ||| [1]\n[S] ||| [S] [X] ||| [1] [2] ||| Glue=1\n";
const std::vector<std::string> kPieces = {
    " ", "\n",   "\t", "|||", " ||| ",   "[",   "]",  "[X]", " [S] ", "[1]", "[X,2]", "[99]", "=", ";",
    "-", "1e99", "9",  "nan", "\\end\\", "<s>", " p", " q",  " a",    "\\3", ",",     ".",    "é", "3e37"};

template <class Parser>
void feed(Parser& parser, const std::string& text) {
  const std::vector<char> exact(text.begin(), text.end());  // so that reading past the end is caught
  parser.feed({exact.data(), exact.size()}, 1);
}

RuleList read_all(Reader& reader, const std::string& text) {
  feed(reader, text);
  std::vector<uint32_t> all(reader.table.rules.size);
  std::iota(all.begin(), all.end(), 0);
  return {reader.table, all};
}

}  // namespace

int main(int count, char** arguments) {
  const int rounds = count > 1 ? std::atoi(arguments[1]) : 1000;
  Weights weights;
  weights.set("F", 1), weights.set("G", -1), weights.set("LM", 0.5);
  int refused = 0, translated = 0;
  for (int round = 0; round < rounds; ++round) {
    std::mt19937 random(round);
    try {
      ArpaParser parser;
      feed(parser, round % 2 ? kModel : damage(kModel, kPieces, random));
      const std::string model_bytes = parser.finish();
      const ArpaModel model(model_bytes);
      Reader own(Layout{}), joining(Layout{});
      const RuleList own_list = read_all(own, round % 2 ? damage(kRules, kPieces, random) : kRules);
      const RuleList glue_list = read_all(joining, kGlue);
      const EstimatedTable own_table(own.table, model), glue_table(joining.table, model);
      const Grammar own_grammar(own_table, own_list, {}, false), glue_grammar(glue_table, glue_list, {}, true);
      const WeightedGrammar rules(own_grammar, weights), glue(glue_grammar, weights);
      auto up_to = [&](uint32_t most) { return uint32_t(1 + random() % most); };
      const SearchSettings settings{{"LM", "OOV", "WordPenalty"}, "S", up_to(30), up_to(8), up_to(3)};
      std::vector<std::string> words(up_to(8));
      for (std::string& word : words) word = "aaabbc"[random() % 6];
      translated += !translate({settings, weights, model, {&rules, &glue}, words, 20, round % 3 == 0, true}).texts.empty();
    } catch (const ParseError&) {
      ++refused;
    }
  }
  std::printf("%d rounds: %d refused, %d translated\n", rounds, refused, translated);
}
