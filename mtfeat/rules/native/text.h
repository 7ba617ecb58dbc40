// Tokens and numbers, as both decoders read them.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

namespace mtfeat {

using Text = std::string_view;

inline bool is_space(char c) { return c == ' ' || c == '\t'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool contains(Text text, char c) { return text.find(c) != Text::npos; }
inline const char* end_of(Text text) { return text.data() + text.size(); }
inline Text between(const char* begin, const char* end) { return Text(begin, size_t(end - begin)); }
inline bool is_bracketed(Text token) { return token.size() > 1 && token[0] == '[' && token.back() == ']'; }
inline std::string quote(Text text) { return "'" + std::string(text.substr(0, 60)) + "'"; }

inline Text trim_right(Text text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

inline Text trim(Text text) {
  while (!text.empty() && is_space(text[0])) text.remove_prefix(1);
  return trim_right(text);
}

// Takes the first token off `rest`. It is empty when there is none left.
inline Text next_token(Text& rest) {
  const char *p = rest.data(), *end = end_of(rest);
  while (p < end && is_space(*p)) ++p;
  const char* begin = p;
  while (p < end && !is_space(*p)) ++p;
  rest = between(p, end);
  return between(begin, p);
}

// Takes the last token off `rest`.
inline Text last_token(Text& rest) {
  rest = trim_right(rest);
  size_t start = rest.find_last_of(" \t") + 1;  // npos + 1 is 0
  Text token = rest.substr(start);
  rest = rest.substr(0, start);
  return token;
}

inline uint64_t load_word(const char* p) {
  uint64_t bytes;
  std::memcpy(&bytes, p, 8);
  return bytes;
}

// For names of 8 to 16 bytes, a call to memcmp costs more than the comparison.
inline bool starts_with(const char* p, const char* end, Text prefix) {
  size_t size = prefix.size();
  if (size_t(end - p) < size) return false;
  if (size < 8 || size > 16) return std::memcmp(p, prefix.data(), size) == 0;
  return load_word(p) == load_word(prefix.data()) && load_word(p + size - 8) == load_word(end_of(prefix) - 8);
}

// Scores have a dozen digits and are most of a table, so look at eight at a time.
inline const char* skip_digits(const char* p, const char* end) {
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  for (; end - p >= 8; p += 8) {
    uint64_t bytes = load_word(p) ^ 0x3030303030303030;
    uint64_t others = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
    if (others) return p + (__builtin_ctzll(others) >> 3);
  }
#endif
  while (p < end && is_digit(*p)) ++p;
  return p;
}

// The end of the finite decimal number at `p`, or null. cdec needs a digit before the point.
inline const char* skip_number(const char* p, const char* end, bool bare_point) {
  const char* begin = p;
  if (p < end && (*p == '-' || *p == '+')) ++p;
  const char* digits = p;
  while (p < end && is_digit(*p)) ++p;
  bool whole = p > digits, may_overflow = p - digits > 200;
  if (!whole && !(bare_point && end - p > 1 && *p == '.' && is_digit(p[1]))) return nullptr;
  if (p < end && *p == '.') p = skip_digits(p + 1, end);
  if (p < end && (*p == 'e' || *p == 'E')) {
    if (++p < end && (*p == '-' || *p == '+')) ++p;
    digits = p;
    if ((p = skip_digits(p, end)) == digits) return nullptr;
    may_overflow |= p - digits > 2;
  }
  return may_overflow && std::isinf(std::atof(std::string(begin, p).c_str())) ? nullptr : p;
}

inline bool is_number(Text token) {
  return !token.empty() && skip_number(token.data(), end_of(token), true) == end_of(token);
}

// A whole number of up to nine digits, or -1.
inline int to_index(Text text) {
  if (text.empty() || text.size() > 9) return -1;
  int value = 0;
  for (char c : text) {
    if (!is_digit(c)) return -1;
    value = 10 * value + (c - '0');
  }
  return value;
}

// Reads an alignment point such as 2-0.
inline bool read_link(Text token, int& source, int& target) {
  size_t dash = 0;
  while (dash < token.size() && token[dash] != '-') ++dash;
  if (dash == token.size()) return false;
  source = to_index(token.substr(0, dash));
  target = to_index(token.substr(dash + 1));
  return source >= 0 && target >= 0;
}

// Whether the text is valid UTF-8 with no CR and no NUL.
bool is_clean(Text text);

}  // namespace mtfeat
