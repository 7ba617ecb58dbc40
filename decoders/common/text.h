// Lines, tokens and numbers, for every module.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mtfeat {

using View = std::string_view;

// Bad text. The message says what is wrong and the cure; Python adds the file's name.
struct ParseError : std::runtime_error {
  ParseError(const std::string& message, size_t line) : std::runtime_error(message), line(line) {}
  size_t line;
};

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool contains(View text, char c) { return text.find(c) != View::npos; }
inline const char* end_of(View text) { return text.data() + text.size(); }
inline View between(const char* begin, const char* end) { return View(begin, size_t(end - begin)); }
inline bool is_bracketed(View token) { return token.size() > 1 && token[0] == '[' && token.back() == ']'; }

// Compares the first and the last `Chunk` of two texts of this size.
template <class Chunk>
bool same_ends(const char* a, const char* b, size_t size) {
  const size_t last = size - sizeof(Chunk);
  return !std::memcmp(a, b, sizeof(Chunk)) && !std::memcmp(a + last, b + last, sizeof(Chunk));
}

// The same as ==, which for words and names spends most of its time on a call to the C library.
[[gnu::always_inline]] inline bool same_text(View a, View b) {
  const size_t size = a.size();
  if (size != b.size()) return false;
  if (size > 16) return a == b;
  if (size >= 8) return same_ends<uint64_t>(a.data(), b.data(), size);
  if (size >= 4) return same_ends<uint32_t>(a.data(), b.data(), size);
  return !size || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
}

inline std::string in_quotes(View text) {
  size_t size = text.size() < 60 ? text.size() : 60;
  while (size && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // not inside a character
  return "'" + std::string(text.substr(0, size)) + "'";
}

inline View trim_right(View text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

inline View trim_left(View text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
  return text;
}

inline View trim(View text) { return trim_right(trim_left(text)); }

inline View take_line(View& text) {
  const size_t end = text.find('\n');
  const View line = text.substr(0, end);
  text.remove_prefix(end == text.npos ? text.size() : end + 1);
  return line;
}

// Removes the first token from the text and returns it. It is empty once the text is used up.
inline View take_token(View& text) {
  const char *at = text.data(), *end = end_of(text);
  while (at < end && is_blank(*at)) ++at;
  const char* begin = at;
  while (at < end && !is_blank(*at)) ++at;
  text = between(at, end);
  return between(begin, at);
}

inline View take_last_token(View& text) {
  text = trim_right(text);
  const View token = text.substr(text.find_last_of(" \t") + 1);  // npos + 1 is 0
  text.remove_suffix(token.size());
  return token;
}

// Puts the digits at `at` after those of `number`, moves past them, and returns how many they were.
inline size_t take_digits(const char*& at, const char* end, uint64_t& number) {
  const char* const first = at;
  for (; at < end && is_digit(*at); ++at) number = 10 * number + uint64_t(*at - '0');
  return size_t(at - first);
}

// Reads a number such as -0.25 or 2.5e-07, as most are in tables. Returns its end, or null for any other text.
// A double holds its digits and its power of ten exactly, so one division gives the nearest value (Clinger 1990).
inline const char* read_short_number(const char* at, const char* end, double& value) {
  static constexpr double kPowersOfTen[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                            1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  constexpr size_t kMostDigits = 15;
  const bool is_negative = at < end && *at == '-';
  at += is_negative;
  uint64_t digits = 0;
  const size_t whole_digits = take_digits(at, end, digits);
  size_t decimals = 0;
  if (at < end && *at == '.') decimals = take_digits(++at, end, digits);
  if (!whole_digits || whole_digits + decimals > kMostDigits) return nullptr;
  if (at < end && (*at == 'e' || *at == 'E')) {
    if (end - at < 2 || at[1] != '-') return nullptr;
    at += 2;
    uint64_t exponent = 0;
    if (take_digits(at, end, exponent) != 2) return nullptr;
    decimals += exponent;
    if (decimals >= std::size(kPowersOfTen)) return nullptr;
  }
  value = double(int64_t(digits)) / kPowersOfTen[decimals];
  if (is_negative) value = -value;
  return at;
}

// Reads the finite decimal number at `at`. Returns its end, or null if there is none.
inline const char* read_number(const char* at, const char* end, double& value) {
  if (const char* stop = read_short_number(at, end, value)) return stop;
  if (end - at > 1 && *at == '+' && at[1] != '-') ++at;
  const auto [stop, error] = std::from_chars(at, end, value);
  if (error == std::errc()) return std::isfinite(value) ? stop : nullptr;
  value = 0;
  const bool underflows = between(at, stop).find('-', 1) != View::npos;
  return underflows ? stop : nullptr;
}

inline bool parse_number(View token, double& value) {
  return !token.empty() && read_number(token.data(), end_of(token), value) == end_of(token);
}

// Accepts only digits, whose value an unsigned `Whole` can hold.
template <class Whole>
bool parse_whole(View token, Whole& value) {
  const auto [stop, error] = std::from_chars(token.data(), end_of(token), value);
  return error == std::errc() && stop == end_of(token);
}

// Parses an alignment point, such as 2-0.
template <class Whole>
bool parse_link(View token, Whole& source, Whole& target) {
  const auto [dash, error] = std::from_chars(token.data(), end_of(token), source);
  return error == std::errc() && dash != end_of(token) && *dash == '-' &&
         parse_whole(between(dash + 1, end_of(token)), target);
}

// Appends the value as printf's %.10g would.
inline void append_number(std::string& out, double value) {
  char digits[32];
  out.append(digits, std::to_chars(digits, std::end(digits), value, std::chars_format::general, 10).ptr);
}

}  // namespace mtfeat
