// A log10 probability or back-off weight, rounded to the six decimals of an ARPA file.
//
// A mapped model, in the built-in decoder's binary format, has the same values, so the two give the same translations.
#pragma once

#include <cmath>
#include <cstdint>

namespace mtfeat {

struct LogValue {
  static constexpr int32_t kScale = 1000000;
  static constexpr size_t kMostCharacters = 10;  // as in -12.345678

  int32_t millionths = 0;

  static LogValue of(float probability) {
    const double exact = probability > 0 ? std::log10(probability) : -99;  // ARPA's log10 of 0
    return {int32_t(exact * kScale + std::copysign(0.5, exact))};
  }

  // Returns the float that parsing the written text gives. Both are the correctly rounded value of the same quotient.
  float as_read() const { return float(double(millionths) / kScale); }

  // Writes the value without trailing zeros, and returns its end. With printf, this would take most of the time.
  char* write(char* out) const {
    const int32_t size = std::abs(millionths);
    if (millionths < 0) *out++ = '-';
    if (size >= 10 * kScale) *out++ = char('0' + size / (10 * kScale));
    *out++ = char('0' + size / kScale % 10);
    if (size % kScale == 0) return out;
    *out++ = '.';
    for (int32_t place = kScale / 10; place; place /= 10) *out++ = char('0' + size / place % 10);
    while (out[-1] == '0') --out;
    return out;
  }
};

}  // namespace mtfeat
