// Feeds damaged language models and grammars to the built-in decoder. `make fuzz` runs it under sanitizers.

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>

#include "../decoders/builtin/chart/chart.cpp"
#include "../decoders/builtin/chart/cube_pruning.cpp"
#include "../decoders/builtin/chart/pop_limits.cpp"
#include "../decoders/builtin/feature_row.cpp"
#include "../decoders/builtin/grammar/grammar.cpp"
#include "../decoders/builtin/history/ngram_model.cpp"
#include "../decoders/builtin/lm/arpa.cpp"
#include "../decoders/builtin/lm/mapped_model.h"
#include "../decoders/builtin/phrase/options.cpp"
#include "../decoders/builtin/phrase/reordering.cpp"
#include "../decoders/builtin/phrase/stacks.cpp"
#include "../decoders/builtin/rule_scorer.cpp"
#include "../decoders/builtin/translate.cpp"
#include "../decoders/common/cdec_syntax.cpp"
#include "../decoders/common/cdec_usual_lines.cpp"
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
const std::string kPhrases = "a ||| p q ||| 0.5 1 0.1 ||| 0-0\na b ||| q ||| 1 0.2 0.3 ||| ||| ||| F 2\nb a a ||| ||| 1 1 0\n";
const std::string kCopyRules = "[X] ||| a ||| a\n[X] ||| b ||| b\n[X] ||| c ||| c\n";
const std::vector<std::string> kPieces = {
    " ", "\n",   "\t", "|||", " ||| ",   "[",   "]",  "[X]", " [S] ", "[1]", "[X,2]", "[99]", "=", ";",
    "-", "1e99", "9",  "nan", "\\end\\", "<s>", " p", " q",  " a",    "\\3", ",",     ".",    "é", "3e37"};

template <class Parser>
void feed(Parser& parser, const std::string& text) {
  const std::vector<char> exact(text.begin(), text.end());  // so that reading past the end is caught
  parser.feed({exact.data(), exact.size()}, 1);
}

View parse_model(ArpaParser& parser, const std::string& text) {
  const std::vector<char> exact(text.begin(), text.end());
  for (ArpaBatch& batch : parser.split({exact.data(), exact.size()}, 1)) {
    parser.parse(batch);
    parser.add(batch);
  }
  return parser.finish();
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
      ArpaParser parser(1, 1 << 24);
      const MappedModel ngrams(parse_model(parser, round % 2 ? kModel : damage(kModel, kPieces, random)));
      const NgramModel model(ngrams);
      auto up_to = [&](uint32_t most) { return uint32_t(1 + random() % most); };
      auto damaged = [&](const std::string& text) { return round % 2 ? damage(text, kPieces, random) : text; };
      const HistoryModels models(up_to(3) - 1, &model);
      const bool has_phrases = round % 4 > 1;
      const Layout phrase_layout{Format::moses_phrase, 3};
      Reader own(has_phrases ? phrase_layout : Layout{}), fixed(Layout{}), orders(phrase_layout);
      const RuleList own_list = read_all(own, damaged(has_phrases ? kPhrases : kRules));
      const RuleList fixed_list = read_all(fixed, has_phrases ? kCopyRules : kGlue);
      feed(orders, damaged(kPhrases));
      const ReorderingModel reordering(orders.table, true, {0, 1, 1, 1}, {2, -1, 2, 0}, {"F", "G", "R"}, {0, 0, -1});
      const EstimatedTable own_table(own.table, models), fixed_table(fixed.table, models);
      const TableSettings own_settings{TableSettings::kRules, up_to(8), up_to(3)};
      const TableSettings fixed_settings{has_phrases ? TableSettings::kPassThrough : TableSettings::kGlue, 1000, 9};
      const Grammar own_grammar(own_table, own_list, {}, own_settings), fixed_grammar(fixed_table, fixed_list, {}, fixed_settings);
      const WeightedGrammar rules(own_grammar, weights), others(fixed_grammar, weights);
      SearchSettings settings{has_phrases ? SearchSettings::kPhrases : SearchSettings::kChart, {}, {}, up_to(round % 4 ? 30 : 200), "S", false};
      settings.counts[kTargetWords] = {"WordPenalty", -1}, settings.counts[kDistortion] = {"G", round % 3 - 1.0};
      settings.models.assign(models.size(), {&model, {{"LM", 1}, {"OOV", 1}}});
      if (has_phrases) settings.reordering = {&reordering}, settings.distortion_limit = up_to(70) - 1, settings.beam_width = up_to(20);
      std::vector<std::string> words(up_to(has_phrases && round % 5 == 0 ? 90 : 8));
      for (std::string& word : words) word = "aaabbc"[random() % 6];
      const size_t k = round % 7 ? 20 : 1;
      translated += !translate({settings, weights, {&rules, &others}, words, k, round % 3 == 0, true}).texts.empty();
      ReorderingLines(phrase_layout.columns).add(damaged(kPhrases));
    } catch (const ParseError&) {
      ++refused;
    }
  }
  std::printf("%d rounds: %d refused, %d translated\n", rounds, refused, translated);
}
