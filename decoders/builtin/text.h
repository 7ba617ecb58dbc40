// Lines, tokens and numbers.
#pragma once

#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mtfeat {

// Bad text. The message says what is wrong and the cure; Python adds the file's name.
struct ParseError : std::runtime_error {
  ParseError(const std::string& message, size_t line) : std::runtime_error(message), line(line) {}
  size_t line;
};

inline std::string in_quotes(std::string_view text) {
  size_t size = text.size() < 60 ? text.size() : 60;
  while (size && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // not inside a character
  return "'" + std::string(text.substr(0, size)) + "'";
}

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline std::string_view take_line(std::string_view& text) {
  const size_t end = text.find('\n');
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end == text.npos ? text.size() : end + 1);
  return line;
}

// Empty once the text is used up.
inline std::string_view take_token(std::string_view& text) {
  size_t start = 0;
  while (start < text.size() && is_blank(text[start])) ++start;
  size_t end = start;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view token(text.data() + start, end - start);
  text.remove_prefix(end);
  return token;
}

// A finite decimal number. strtod would be several times slower, and follows the locale.
inline bool parse_number(std::string_view text, float& value) {
  static constexpr double kPowers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
  const char *at = text.data(), *end = at + text.size();
  auto take_sign = [&] { return at != end && (*at == '-' || *at == '+') && *at++ == '-'; };
  const bool negative = take_sign();
  uint64_t mantissa = 0;
  long exponent = 0;
  bool digits = false;
  auto take_digits = [&](int fraction) {
    for (; at != end && is_digit(*at); ++at, digits = true) {
      const bool fits = mantissa < 100'000'000'000'000'000;
      if (fits) mantissa = mantissa * 10 + (*at - '0');
      exponent += !fits - fraction;
    }
  };
  take_digits(0);
  if (at != end && *at == '.') ++at, take_digits(1);
  if (!digits) return false;
  if (at != end && (*at == 'e' || *at == 'E')) {
    ++at;
    const bool below = take_sign();
    if (at == end) return false;
    long power = 0;
    for (; at != end && is_digit(*at); ++at)
      if (power < 100'000) power = power * 10 + (*at - '0');
    exponent += below ? -power : power;
  }
  if (at != end) return false;
  double result = double(mantissa);
  if (exponent <= 0 && exponent >= -18) result /= kPowers[-exponent];
  else if (mantissa) result *= std::pow(10.0, double(exponent));
  if (!(result < 3e38)) return false;
  value = float(negative ? -result : result);
  return true;
}

}  // namespace mtfeat
