// The symbols of the short tokens that a reader has met lately.
//
// A token's length varies, so a loop over its bytes ends with a branch that the processor guesses wrong. Here the token's
// end is found, and the token looked up, sixteen bytes at once.
#pragma once

#include "common/table.h"

namespace mtfeat {

class RecentTokens {
 public:
  static constexpr size_t kWindow = 16;

  // The bytes before the first space or control character, with zeros after them.
  struct Token {
    uint64_t halves[2];
    size_t size;  // at most kWindow - 1, where the token may go on
  };

  // There must be kWindow bytes at `at`.
  static Token token_at(const char* at) {
    Token token;
    std::memcpy(token.halves, at, kWindow);
    const uint64_t first = find_ends(token.halves[0]);
    const uint64_t second = find_ends(token.halves[1]);
    const uint64_t goes_on = -uint64_t(!first);  // into the second half
    token.halves[0] &= before(first);
    token.halves[1] &= before(second) & goes_on;
    token.size = (goes_on & 8) + __builtin_ctzll(first | (second & goes_on) | uint64_t(1) << 63) / 8;
    return token;
  }

  // Returns null for a token that is not there. The token must not be empty.
  const Symbol* find(const Token& token) const {
    const Entry& entry = entries_[index(token)];
    return (entry.halves[0] ^ token.halves[0]) | (entry.halves[1] ^ token.halves[1]) ? nullptr : &entry.symbol;
  }

  void add(const Token& token, Symbol symbol) { entries_[index(token)] = {{token.halves[0], token.halves[1]}, symbol}; }

 private:
  static constexpr uint64_t kOnes = 0x0101010101010101;
  static constexpr int kBits = 11;

  struct Entry {
    uint64_t halves[2];
    Symbol symbol;
  };

  // Sets the high bit of the first byte that is a space or a control character, and maybe of later ones.
  static uint64_t find_ends(uint64_t bytes) { return (bytes - (' ' + 1) * kOnes) & ~bytes & 0x80 * kOnes; }
  // Returns a mask for the bytes before the first of those.
  static uint64_t before(uint64_t ends) { return ((ends & -ends) >> 7) - 1; }

  static size_t index(const Token& token) { return (token.halves[0] + token.halves[1]) * 0x9E3779B97F4A7C15ULL >> (64 - kBits); }

  std::vector<Entry> entries_ = std::vector<Entry>(1 << kBits);
};

}  // namespace mtfeat
