// Quick ways through the lines that a grammar extractor writes, which mostly differ little from the line before.
// They report no faults: whatever is unusual is left to cdec_syntax.cpp.
#include "common/reader.h"

namespace mtfeat {
namespace {

constexpr uint64_t kOnes = 0x0101010101010101;
constexpr View kSeparator = " |||";
constexpr Symbol kSeparatorSymbol = INT32_MAX;
constexpr size_t kMostSymbols = 100;     // of a usual target side, and likewise its alignment points
constexpr size_t kMostNonterminals = 7;  // their uses are counted in the bytes of one integer

// Reads a number of one digit and at most seven decimals, as the extractors write them. Returns where it stopped,
// which is before `end`, or null. The decimals are read all at once, which spares a wrong guess
// at how many there are.
const char* read_small_number(const char* at, const char* end, double& value) {
  static constexpr int32_t kPowersOfTen[] = {1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000};
  if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || end - at < 2 || !is_digit(at[0])) return nullptr;
  const int whole = at[0] - '0';
  value = whole;
  if (at[1] != '.') return at + 1;
  uint64_t digits;
  if (size_t(end - at) <= 2 + sizeof digits) return nullptr;
  std::memcpy(&digits, at + 2, sizeof digits);
  digits ^= '0' * kOnes;
  const uint64_t others = ((digits + (0x80 - 10) * kOnes) | digits) & 0x80 * kOnes;  // marks the bytes over 9
  const int decimals = others ? __builtin_ctzll(others) / 8 : 0;
  if (!decimals) return nullptr;
  digits <<= 64 - 8 * decimals;
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
  const int32_t fraction = int32_t(digits * 10'000 + (digits >> 32));
  value = double(whole * kPowersOfTen[decimals] + fraction) / kPowersOfTen[decimals];
  return at + 2 + decimals;
}

// Removes `prefix` from the start of the text, or returns false if it is not there.
bool skip(View& text, View prefix) {
  if (text.size() < prefix.size() || !same_text(View(text.data(), prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

// Removes a feature with this name from the start of the text, if it is plainly written and a space follows.
bool take_usual_feature(View& text, View name, double& value) {
  const char* const at = text.data();
  const char* const end = end_of(text);
  if (text.size() < name.size() + 3 || at[0] != ' ' || at[name.size() + 1] != '=') return false;
  if (!same_text(View(at + 1, name.size()), name)) return false;
  const char* const number = at + name.size() + 2;
  const char* stop = read_small_number(number, end, value);
  if (!stop || *stop != ' ') stop = read_short_number(number, end, value);
  if (!stop || stop == end || *stop != ' ') return false;
  text = between(stop, end);
  return true;
}

// Notes that the line just read had no fault, so that the next ones may be read by its example.
void Reader::follow(const Line& line) {
  const bool is_usual = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && fields_.size() == 5 && table.labels.size() == 1 &&
                        nonterminal_labels_.size() <= kMostNonterminals;
  if (is_usual) usual_start_ = between(line.text.data(), fields_[2].data());
}

// Reads the text's first line if it has the last rule's label, source side and feature names, and then an alignment.
[[gnu::flatten]] bool Reader::read_usual_cdec(View& text) {
  View rest = text;
  if (usual_start_.empty() || is_full() || !skip(rest, usual_start_)) return false;
  const size_t first_symbol = table.symbols.size;
  const size_t first_value = table.scores.size;
  const size_t first_point = table.alignment_points.size;
  const bool has_features = read_usual_target(rest) && read_usual_features(rest);
  const Slot after_features{rest.data(), 0};
  if (!has_features || !skip(rest, kSeparator) || !read_usual_alignment(rest)) {
    table.symbols.truncate(first_symbol);
    table.scores.truncate(first_value);
    table.alignment_points.truncate(first_point);
    return false;
  }
  table.rules.push_back(rule_);
  Rule& rule = table.rules.edit(table.rules.size - 1);
  rule.target = uint32_t(first_symbol);
  rule.target_size = uint16_t(table.symbols.size - first_symbol);
  rule.values = uint32_t(first_value);
  rule.first_point = uint32_t(first_point);
  rule.point_count = uint16_t(table.alignment_points.size - first_point);
  line_numbers.push_back(line_);
  const Line& last = lines.back();
  const View source(text.data() + (last.source.data() - last.text.data()), last.source.size());
  lines.emplace_back() = {between(text.data(), rest.data()), source, after_features, after_features};
  text = rest.substr(1);
  return true;
}

// Reads up to and including the separator that follows.
bool Reader::read_usual_target(View& text) {
  if (!recent_tokens_) recent_tokens_.emplace();
  uint64_t uses = 0;  // a byte for each nonterminal
  for (size_t count = 0; count < kMostSymbols && text.size() > RecentTokens::kWindow + 1 && text[0] == ' '; ++count) {
    const RecentTokens::Token token = RecentTokens::token_at(text.data() + 1);
    if (!token.size || text[token.size + 1] != ' ') return false;
    const Symbol* symbol = recent_tokens_->find(token);
    if (!symbol) {
      const std::optional<Symbol> found = usual_symbol(text.substr(1, token.size));
      if (!found) return false;
      recent_tokens_->add(token, *found);
      symbol = recent_tokens_->find(token);
    }
    text.remove_prefix(token.size + 1);
    if (*symbol == kSeparatorSymbol) return uses == (kOnes & ((uint64_t(1) << 8 * rule_.arity) - 1));
    uses += uint64_t(*symbol < 0) << 8 * (nonterminal_number(*symbol) % 8);
    table.symbols.push_back(*symbol);
  }
  return false;
}

// Returns what a token of a target side stands for in any rule of a table that has one label.
[[gnu::noinline]] std::optional<Symbol> Reader::usual_symbol(View token) {
  if (token == kSeparator.substr(1)) return kSeparatorSymbol;
  if (!is_bracketed(token)) return Symbol(table.words.add(token));
  for (uint32_t number = 0; number < kMostNonterminals; ++number) {
    const std::string index = std::to_string(number + 1) + "]";
    if (token == "[" + index || token == "[" + std::string(table.labels[0]) + "," + index) return nonterminal_symbol(number);
  }
  return std::nullopt;
}

bool Reader::read_usual_features(View& text) {
  for (const uint32_t id : previous_names_) {
    double value;
    if (!take_usual_feature(text, table.features[id], value)) return false;
    table.scores.push_back(value);
  }
  return true;
}

// Reads up to the line's end.
bool Reader::read_usual_alignment(View& text) {
  AlignmentPoint point;
  for (size_t count = 0; count < kMostSymbols && take_usual_point(text, point); ++count) table.alignment_points.push_back(point);
  return !text.empty() && text[0] == '\n';
}

}  // namespace mtfeat
