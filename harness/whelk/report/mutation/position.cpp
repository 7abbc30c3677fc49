#include <whelk/report/mutation/position.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// How many bytes the character that starts `bytes` has. A stray byte is a character of its own.
std::size_t CharacterSize(std::string_view bytes) {
  return DecodeUtf8(bytes).value_or(Utf8Character{.size = 1}).size;
}

std::size_t Utf16Units(std::size_t character_size) { return character_size == 4 ? 2 : 1; }

}  // namespace

Position PositionAt(std::string_view source, std::size_t offset) {
  Position position;
  std::string_view before = source.substr(0, offset);
  for (auto end = before.find('\n'); end != std::string_view::npos; end = before.find('\n')) {
    ++position.line;
    before.remove_prefix(end + 1);
  }
  while (!before.empty()) {
    const std::size_t size = CharacterSize(before);
    position.column += Utf16Units(size);
    before.remove_prefix(size);
  }
  return position;
}

std::optional<std::size_t> OffsetAt(std::string_view source, Position position) {
  Position at;
  std::size_t offset = 0;
  for (; at.line < position.line; ++at.line) {
    const std::size_t end = source.find('\n', offset);
    if (end == std::string_view::npos) return std::nullopt;
    offset = end + 1;
  }
  while (at.column < position.column && offset < source.size() && source[offset] != '\n') {
    const std::size_t size = CharacterSize(source.substr(offset));
    at.column += Utf16Units(size);
    offset += size;
  }
  if (at.line != position.line || at.column != position.column) return std::nullopt;
  return offset;
}

std::string ValidUtf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t size = CharacterSize(bytes);
    const bool stray = size == 1 && (bytes[0] & 0x80) != 0;
    text += stray ? "\xef\xbf\xbd" : bytes.substr(0, size);
    bytes.remove_prefix(size);
  }
  return text;
}

}  // namespace whelk
