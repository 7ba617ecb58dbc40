#include "text.h"

namespace mtfeat {
namespace {

constexpr int kStride = 32;

// Written without an early exit, so that compilers vectorise it.
bool is_ascii(const unsigned char* p) {
  unsigned char bits = 0;
  for (int i = 0; i < kStride; ++i) bits |= p[i];
  return bits < 0x80;
}

// The length of the UTF-8 character at `p`, or 0 if there is none.
int character_length(const unsigned char* p, const unsigned char* end) {
  if (*p < 0x80) return 1;
  int length = *p < 0xC2 ? 0 : *p < 0xE0 ? 2 : *p < 0xF0 ? 3 : *p < 0xF5 ? 4 : 0;
  if (!length || end - p < length) return 0;
  for (int i = 1; i < length; ++i)
    if ((p[i] & 0xC0) != 0x80) return 0;
  bool overlong = (*p == 0xE0 && p[1] < 0xA0) || (*p == 0xF0 && p[1] < 0x90);
  bool unassignable = (*p == 0xED && p[1] > 0x9F) || (*p == 0xF4 && p[1] > 0x8F);
  return overlong || unassignable ? 0 : length;
}

}  // namespace

bool is_clean(Text text) {
  if (contains(text, '\r') || contains(text, '\0')) return false;
  auto p = reinterpret_cast<const unsigned char*>(text.data()), end = p + text.size();
  while (p < end) {
    while (end - p >= kStride && is_ascii(p)) p += kStride;
    while (p < end && *p < 0x80) ++p;
    if (p == end) break;
    int length = character_length(p, end);
    if (!length) return false;
    p += length;
  }
  return true;
}

}  // namespace mtfeat
