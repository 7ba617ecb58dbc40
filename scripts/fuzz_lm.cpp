// Estimates models of random texts within random limits of memory, and checks that the mapped model is the parsed
// ARPA text. `make fuzz` runs it under sanitizers.

#include <cstdio>
#include <cstdlib>
#include <random>

#include "../decoders/builtin/lm/arpa.cpp"
#include "../mtfeat/lm/native/arpa_writer.cpp"
#include "../mtfeat/lm/native/counts.cpp"
#include "../mtfeat/lm/native/estimator.cpp"
#include "../mtfeat/lm/native/mapped_writer.cpp"
#include "../mtfeat/lm/native/row_order.cpp"
#include "../mtfeat/lm/native/spool.cpp"
#include "../mtfeat/lm/native/training_text.cpp"

using namespace mtfeat;

namespace {

std::mt19937 generator(0);

uint32_t below(uint32_t limit) { return generator() % limit; }

std::string random_lines(size_t pieces) {
  const std::vector<std::string> odd = {"\n", "\n", "\n", "\r", "\t", {'\0'}, "<s>", "</s>", "<unk>", "<UNK>", "\\"};
  const uint32_t words = 1 + below(300);
  std::string lines = "a ";
  while (pieces--) lines += (below(4) ? std::to_string(below(1 + below(words))) : odd[below(odd.size())]) + " ";
  return lines + "\n";
}

template <class Writer>
std::string estimate(const std::string& lines, const Thresholds& thresholds) {
  std::FILE* file = std::tmpfile();
  Spool spool(below(8) * Spool::kPageBytes, fileno(file));
  TrainingText text(spool);
  text.add(TextBlock(lines));
  Counts counts(text, thresholds);
  counts.distribute(0);
  for (size_t bin = 0; bin < counts.bins(); ++bin) counts.count(bin);
  counts.finish();
  Writer writer(counts);
  Estimator estimator(counts, std::vector<Discounts>(thresholds.size(), {0.5, 1, 1.5}), writer);
  for (size_t bin = 0; bin < counts.bins(); ++bin) estimator.estimate(bin);
  std::string model;
  for (size_t part = 0; part < writer.bins.size(); ++part) {
    writer.prepare(part);
    model += writer.take(part);
  }
  std::fclose(file);
  return model;
}

std::string parse(const std::string& arpa) {
  ArpaParser parser(1, UINT32_MAX);
  for (ArpaBatch& batch : parser.split(arpa, 1)) {
    parser.parse(batch);
    parser.add(batch);
  }
  return std::string(parser.finish());
}

}  // namespace

int main(int count, char** arguments) {
  const int rounds = count > 1 ? std::atoi(arguments[1]) : 1000;
  for (int round = 0; round < rounds; ++round) {
    const std::string lines = random_lines(round % 200 == 199 ? 50000 : below(300));  // some need several bins
    Thresholds thresholds(1 + below(kMaxOrder));
    for (uint32_t& threshold : thresholds) threshold = below(2) * below(3);
    std::sort(thresholds.begin(), thresholds.end());
    if (estimate<MappedWriter>(lines, thresholds) != parse(estimate<ArpaWriter>(lines, thresholds))) {
      std::printf("round %d: the mapped model differs from the ARPA text\n", round);
      return 1;
    }
  }
  std::printf("%d rounds: each mapped model is its ARPA text\n", rounds);
}
