// Rounding and writing the numbers of extracted rules. With printf, this would take most of the time of writing a table.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace corpus {

constexpr size_t kMaxNumberBytes = 24;  // each writer of a number needs so much room

// Each of these writes at `out`, and returns the end of what it wrote.
inline char* put(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

inline char* put_whole(char* out, uint64_t number) {
  if (number >= 10) return std::to_chars(out, out + kMaxNumberBytes, number).ptr;
  *out = char('0' + number);
  return out + 1;
}

// Writes the point and `count` decimals, less any zeros at the end.
inline char* put_decimals(char* out, uint32_t digits, int count) {
  if (!digits) return out;
  *out = '.';
  for (int place = count; place > 0; --place) {
    out[place] = char('0' + digits % 10);
    digits /= 10;
  }
  while (out[count] == '0') --count;
  return out + count + 1;
}

// Each number's three digits, with the first in the lowest byte.
inline constexpr auto kThreeDigits = [] {
  std::array<uint32_t, 1000> digits{};
  for (uint32_t number = 0; number < digits.size(); ++number) {
    digits[number] = number / 100 | number / 10 % 10 << 8 | number % 10 << 16;
  }
  return digits;
}();

// A value that is not negative, rounded to five decimals.
class FiveDecimals {
 public:
  FiveDecimals(double value) : units_(static_cast<uint32_t>(value * kScale + 0.5)) {}

  // Returns the value that parsing the text gives, since a quotient of whole numbers is rounded correctly too.
  double value() const { return double(units_) / kScale; }
  // The digits are put together in one number, a byte each, so that dropping the last zeros takes no branch.
  char* put(char* out) const {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    out = put_whole(out, units_ / kScale);
    const uint32_t decimals = units_ % kScale;
    const uint64_t digits = kThreeDigits[decimals / 1000] | uint64_t{kThreeDigits[decimals % 1000]} << 24;
    const uint64_t text = digits | 0x30303030302e;  // ".00000", whose point takes the place of a leading 0
    std::memcpy(out, &text, sizeof text);
    const int last_digit = (63 - __builtin_clzll(digits | 1)) / 8;
    return out + last_digit + (digits != 0);
  }

 private:
  static constexpr uint32_t kScale = 100000;

  uint32_t units_;
};

// A probability, rounded to six significant digits as by printf's %g.
class SixDigits {
 public:
  explicit SixDigits(double exact) : exact_(exact) {
    // Scale the value until it has six digits before the point.
    while (decimals_ + 1 < int(kPowers.size()) && exact * kPowers[decimals_] < 1e5) ++decimals_;
    const double scaled = exact * kPowers[decimals_];
    if (scaled < 1e5 || scaled > 999999) return;
    const auto nearest = static_cast<uint32_t>(scaled + 0.5);
    if (std::abs(scaled - nearest) < 0.499999) digits_ = nearest;
  }

  double value() const {
    if (digits_) return digits_ / kPowers[decimals_];
    char text[kMaxNumberBytes];
    double read = 0;
    std::from_chars(text, put(text), read);
    return read;
  }

  char* put(char* out) const {
    if (!digits_) return std::to_chars(out, out + kMaxNumberBytes, exact_, std::chars_format::general, 6).ptr;
    const int exponent = decimals_ - 5;
    if (exponent > 0 && exponent <= 4) return put_decimals(put_whole(out, 0), digits_, decimals_);
    out = put_decimals(put_whole(out, digits_ / 100000), digits_ % 100000, 5);
    return exponent ? put_whole(corpus::put(out, exponent < 10 ? "e-0" : "e-"), exponent) : out;
  }

 private:
  // These are all that a double holds exactly.
  static constexpr std::array<double, 23> kPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                                  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

  double exact_;
  int decimals_ = 5;
  uint32_t digits_ = 0;  // 0 for a tiny value or a near tie, which are left to the library
};

}  // namespace corpus
