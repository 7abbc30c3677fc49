#include <string_view>

#include <whelk/support/text.hpp>
#include <whelk/syntax/masking.hpp>

namespace whelk {
namespace {

constexpr char kLetter = 'x';
constexpr std::size_t kNone = std::string_view::npos;

// Returns how a byte changes the nesting depth of brackets.
int DepthChange(char byte) {
  if (byte == '[' || byte == '{') return 1;
  return byte == ']' || byte == '}' ? -1 : 0;
}

// Returns the position of the innermost bracket on the same line that is still open at `offset`.
std::size_t OpenerBefore(std::string_view source, std::size_t offset) {
  for (int depth = 0; offset > 0 && source[offset - 1] != '\n';) {
    depth += DepthChange(source[--offset]);
    if (depth > 0) return offset;
  }
  return kNone;
}

std::size_t CloserOf(std::string_view source, std::size_t opener) {
  int depth = 0;
  for (std::size_t at = opener; at < source.size() && source[at] != '\n'; ++at) {
    depth += DepthChange(source[at]);
    if (depth == 0) return at;
  }
  return kNone;
}

bool MaskInside(std::string& source, std::size_t opener) {
  const std::size_t closer = opener == kNone ? kNone : CloserOf(source, opener);
  if (closer == kNone) return false;
  const std::string_view inside = std::string_view(source).substr(opener + 1, closer - opener - 1);
  // Masking must not hide a command, and quoted text may contain unbalanced brackets.
  const bool in_word = source[opener] == '{'
                           ? opener > 0 && source[opener - 1] == '$'
                           : !inside.starts_with(' ') && !inside.starts_with('\t');
  if (!in_word || Contains(inside, "$(") || inside.find_first_of("'\"`;") != kNone ||
      inside.find_first_not_of(kLetter) == kNone) {
    return false;
  }
  source.replace(opener + 1, inside.size(), inside.size(), kLetter);
  return true;
}

}  // namespace

bool MaskWordAt(std::string& source, std::size_t offset) {
  if (offset >= source.size()) return false;
  if (source[offset] != '[') {
    return MaskInside(source, OpenerBefore(source, offset)) ||
           (source.compare(offset, 2, "${") == 0 && MaskInside(source, offset + 1));
  }
  const bool starts_word = offset == 0 || Contains("( \t\n", source.substr(offset - 1, 1));
  if (!starts_word) return MaskInside(source, offset);
  source[offset] = kLetter;
  return true;
}

}  // namespace whelk
