// Lines, tokens and numbers, for every module.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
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

inline std::string in_quotes(View text) {
  size_t size = text.size() < 60 ? text.size() : 60;
  while (size && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // not inside a character
  return "'" + std::string(text.substr(0, size)) + "'";
}

inline View trim_right(View text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

inline View trim(View text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
  return trim_right(text);
}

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

// Reads the finite decimal number at `at`. Returns its end, or null if there is none.
inline const char* read_number(const char* at, const char* end, double& value) {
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
