// Small string tools.
#pragma once

#include <charconv>
#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

// The pieces between separators: always at least one.
std::vector<std::string> Split(std::string_view text, char separator);

// The lines, without their newlines. A last line need not end in one.
std::vector<std::string> Lines(std::string_view text);

std::string Join(std::span<const std::string> pieces, std::string_view separator);
std::string_view Trim(std::string_view text);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);
bool Contains(std::string_view text, std::string_view part);

// Whether `word` is among `words`, given one by one or with blanks between them.
bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words);
bool IsOneOf(std::string_view word, const char* words);

// The number, from 1, of the line that holds `offset`.
std::size_t LineAt(std::string_view text, std::size_t offset);

// The text without a leading UTF-8 byte-order mark.
std::string_view WithoutBom(std::string_view text);

struct Utf8Character {
  char32_t code = 0;
  std::size_t size = 0;  // In bytes.
};

// Decodes the first character of `bytes`, which is not empty. Returns nothing for invalid UTF-8.
std::optional<Utf8Character> DecodeUtf8(std::string_view bytes);

// Told by a byte-order mark, of either order.
bool IsUtf16(std::string_view text);

// Each line behind `prefix`, and ended with a newline.
std::string Indent(std::string_view text, std::string_view prefix);

// The last `count` lines, after a line that says how many were left out.
std::string LastLines(std::string_view text, std::size_t count);

// One shell word that means exactly `word`. Plain words stay bare.
std::string ShellQuote(std::string_view word);
std::string ShellJoin(std::span<const std::string> words);

// Without the escape sequences that set colours.
std::string WithoutColours(std::string_view text);

// Valid UTF-8 that XML 1.0 accepts and a terminal only shows: other bytes become \xNN.
std::string Printable(std::string_view bytes);

// The candidate most like `wanted`, for "did you mean". None if all are far from it.
std::optional<std::string> Nearest(std::string_view wanted,
                                   std::span<const std::string> candidates);

// "1 test", "2 tests".
std::string Count(std::size_t count, std::string_view noun);

// "12s", "0.25s".
std::string Seconds(std::chrono::nanoseconds duration);

// The number that is the whole of `text`.
template <typename Number>
std::optional<Number> ParseNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return value;
}

}  // namespace whelk
