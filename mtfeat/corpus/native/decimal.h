// Number formatting, which with printf would take most of the time of writing a table.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>

namespace corpus {

// Appends a finite value, rounded to `Decimals` decimals, without trailing zeros.
template <int Decimals>
void append_decimal(std::string& out, double value) {
  double scale = 1;
  for (int decimal = 0; decimal < Decimals; ++decimal) scale *= 10;
  uint64_t digits = static_cast<uint64_t>(std::abs(value) * scale + 0.5);
  const bool negative = value < 0 && digits > 0;
  char buffer[32];
  char* const end = buffer + sizeof buffer;
  char* at = end;
  for (int decimal = 0; decimal < Decimals; ++decimal, digits /= 10) {
    if (at != end || digits % 10) *--at = static_cast<char>('0' + digits % 10);
  }
  if (at != end) *--at = '.';
  do *--at = static_cast<char>('0' + digits % 10);
  while (digits /= 10);
  if (negative) *--at = '-';
  out.append(at, end - at);
}

}  // namespace corpus
