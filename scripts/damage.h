// Random edits to a sound text, for the fuzzers.
#pragma once

#include <random>
#include <string>
#include <vector>

// `pieces` are bits of syntax to put in.
inline std::string damage(std::string text, const std::vector<std::string>& pieces, std::mt19937& random) {
  for (int edits = random() % 4; edits-- && !text.empty();) {
    const size_t at = random() % text.size(), size = 1 + random() % 12;
    switch (random() % 4) {
      case 0: text.erase(at, size); break;
      case 1: text[at] = char(random()); break;
      case 2: text.insert(at, text.substr(random() % text.size(), 4 * size)); break;
      default: text.insert(at, pieces[random() % pieces.size()]);
    }
  }
  return text;
}
