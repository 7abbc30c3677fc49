#include <algorithm>
#include <cctype>
#include <numeric>

#include <fmt/format.h>

#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// Returns the length of the printable character that starts `bytes`, or 0 if there is none.
std::size_t PrintableLength(std::string_view bytes) {
  const auto [code, size] = DecodeUtf8(bytes).value_or(Utf8Character{});
  const bool control =
      (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
  return control || code == 0xfffe || code == 0xffff ? 0 : size;
}

std::size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t swapped = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({swapped, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<Utf8Character> DecodeUtf8(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return Utf8Character{lead, 1};
  const std::size_t size = 2U + (lead >= 0xe0 ? 1U : 0U) + (lead >= 0xf0 ? 1U : 0U);
  if (lead < 0xc2 || lead > 0xf4 || bytes.size() < size) return std::nullopt;
  char32_t code = lead & (0x7fU >> size);
  for (const char byte : bytes.substr(1, size - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    code = (code << 6) | static_cast<char32_t>(byte & 0x3f);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (overlong || surrogate || code > 0x10ffff) return std::nullopt;
  return Utf8Character{code, size};
}

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string> Lines(std::string_view text) {
  std::vector<std::string> lines = Split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string Join(std::span<const std::string> pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  return text.substr(0, text.find_last_not_of(kBlank) + 1);
}

std::string Lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to) {
  if (from.empty()) return std::string(text);
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string_view BaseName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool IsOneOf(std::string_view word, const char* words) {
  return std::ranges::count(Split(words, ' '), word) > 0;
}

std::size_t LineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string_view WithoutBom(std::string_view text) {
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

bool IsUtf16(std::string_view text) {
  return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

std::string Indent(std::string_view text, std::string_view prefix) {
  std::string indented;
  for (const std::string& line : Lines(text)) indented.append(prefix).append(line) += '\n';
  return indented;
}

std::string LastLines(std::string_view text, std::size_t count) {
  const std::vector<std::string> lines = Lines(text);
  if (lines.size() <= count) return std::string(text);
  return fmt::format("({} not shown)\n{}\n", Count(lines.size() - count, "line"),
                     Join(std::span(lines).last(count), "\n"));
}

std::string ShellQuote(std::string_view word) {
  const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return IsWordCharacter(c) || Contains("-./:,@%+=", {&c, 1});
  });
  return plain ? std::string(word) : "'" + ReplaceAll(word, "'", R"('\'')") + "'";
}

std::string ShellJoin(std::span<const std::string> words) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), ShellQuote);
  return Join(quoted, " ");
}

std::string WithoutColours(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t end =
        text.starts_with("\x1b[") ? text.find_first_not_of("0123456789;", 2) : text.size();
    if (end < text.size() && text[end] == 'm') {
      text.remove_prefix(end + 1);
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

std::string Printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = PrintableLength(bytes);
    if (length == 0) text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    text += bytes.substr(0, length);
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::string OnOneLine(std::string_view bytes) { return ReplaceAll(Printable(bytes), "\n", "\\n"); }

std::optional<std::string> Nearest(std::string_view wanted,
                                   std::span<const std::string> candidates) {
  constexpr std::size_t kCompared = 400;  // The cost is quadratic.
  wanted = wanted.substr(0, kCompared);
  std::optional<std::string> nearest;
  std::size_t least = (wanted.size() / 2) + 1;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = EditDistance(wanted, candidate.substr(0, kCompared));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string Count(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Seconds(std::chrono::nanoseconds duration) {
  return fmt::format("{}s", std::chrono::duration<double>(duration).count());
}

}  // namespace whelk
