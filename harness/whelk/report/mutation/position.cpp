#include <algorithm>

#include <whelk/report/mutation/position.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// How many bytes the character that starts `bytes` has. A stray byte is a character of its own.
std::size_t CharacterSize(std::string_view bytes) {
  return DecodeUtf8(bytes).value_or(Utf8Character{.size = 1}).size;
}

std::size_t Utf16Units(std::size_t character_size) { return character_size == 4 ? 2 : 1; }

const LineTable& LinesOf(const Mutant& mutant) {
  thread_local std::shared_ptr<const std::string> source;
  thread_local LineTable table{""};
  if (source != mutant.source) {
    source = mutant.source;
    table = LineTable(*source);
  }
  return table;
}

}  // namespace

Position StartOf(const Mutant& mutant) { return LinesOf(mutant).PositionAt(mutant.edit.begin); }

Position EndOf(const Mutant& mutant) { return LinesOf(mutant).PositionAt(mutant.edit.end); }

LineTable::LineTable(std::string_view source) : source_(source) {
  for (auto end = source.find('\n'); end != std::string_view::npos;
       end = source.find('\n', end + 1)) {
    starts_.push_back(end + 1);
  }
}

Position LineTable::PositionAt(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(starts_, offset);
  Position position{.line = static_cast<std::size_t>(next - starts_.begin())};
  std::string_view before = source_.substr(0, offset).substr(*std::prev(next));
  while (!before.empty()) {
    const std::size_t size = CharacterSize(before);
    position.column += Utf16Units(size);
    before.remove_prefix(size);
  }
  return position;
}

std::optional<std::size_t> LineTable::OffsetAt(Position position) const {
  if (position.line < 1 || position.line > starts_.size()) return std::nullopt;
  Position at{.line = position.line};
  std::size_t offset = starts_[position.line - 1];
  while (at.column < position.column && offset < source_.size() && source_[offset] != '\n') {
    const std::size_t size = CharacterSize(source_.substr(offset));
    at.column += Utf16Units(size);
    offset += size;
  }
  if (at.column != position.column) return std::nullopt;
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
