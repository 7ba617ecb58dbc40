// Reads the header of a KenLM binary file, and hashes words as KenLM does.
#include "builtin/lm/kenlm/binary.h"

#include "builtin/lm/kenlm/probing.h"
#include "builtin/lm/kenlm/trie.h"

namespace mtfeat::kenlm {
namespace {

constexpr View kMark = "mmap lm http://kheafield.com/code format version 5\n";
constexpr View kUnfinishedMark = "mmap lm http://kheafield.com/code incomplete\n";
constexpr size_t kMarkBytes = 56;

// The file starts with known numbers, which show the byte order and the sizes of the types that it was written with.
void check_start(Cursor& file) {
  const View mark(file.take(kMarkBytes), kMarkBytes);
  if (mark.substr(0, kUnfinishedMark.size()) == kUnfinishedMark)
    throw std::invalid_argument("build_binary did not finish it");
  if (mark.substr(0, kMark.size()) != kMark) throw std::invalid_argument("its format is not version 5");
  bool is_native = true;
  for (float expected : {0.0f, 1.0f, -0.5f}) is_native &= file.read<float>() == expected;
  for (uint32_t expected : {1u, UINT32_MAX, 0u}) is_native &= file.read<uint32_t>() == expected;
  is_native &= file.read<uint64_t>() == 1;
  if (!is_native) throw std::invalid_argument("it was built on another kind of machine");
}

Header read_header(Cursor& file, size_t file_size) {
  check_start(file);
  Header header;
  const int order = load<uint8_t>(file.take(4));  // one byte, and padding
  header.probing_multiplier = file.read<float>();
  header.type = file.read<Header::Type>();
  file.take(4);  // whether the words' spellings are at the end
  const uint32_t layout_version = file.read<uint32_t>();
  if (header.type > Header::kQuantisedArrayTrie || layout_version != (header.type < Header::kTrie ? 0 : 1))
    throw std::invalid_argument("its data structure is of an unknown kind");
  if (order < 2 || order > kMaxOrder) throw std::invalid_argument("its order is not 2 to " + std::to_string(kMaxOrder));
  for (int n = 0; n < order; ++n) {
    header.counts.push_back(file.read<uint64_t>());
    // An n-gram takes at least a bit. This also keeps the sizes that are computed from the counts from overflowing.
    if (header.counts.back() / 8 > file_size) throw std::invalid_argument("it is cut off");
  }
  file.take(file.padding());
  return header;
}

}  // namespace

std::unique_ptr<LanguageModel> open(View bytes) {
  Cursor file(bytes);
  const Header header = read_header(file, bytes.size());
  if (header.type < Header::kTrie) return std::make_unique<Model<Probing>>(header, file);
  return std::make_unique<Model<Trie>>(header, file);
}

uint64_t hash_word(View text) {
  constexpr uint64_t kFactor = 0xC6A4A7935BD1E995;
  const auto fold = [](uint64_t bits) { return bits ^ bits >> 47; };
  uint64_t hash = text.size() * kFactor;
  for (; text.size() >= 8; text.remove_prefix(8))
    hash = (hash ^ fold(load<uint64_t>(text.data()) * kFactor) * kFactor) * kFactor;
  for (size_t at = 0; at < text.size(); ++at) hash ^= uint64_t(uint8_t(text[at])) << 8 * at;
  if (!text.empty()) hash *= kFactor;
  return fold(fold(hash) * kFactor);
}

}  // namespace mtfeat::kenlm
