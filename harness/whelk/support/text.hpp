// String utilities: splitting, quoting, decoding and formatting.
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

// These classify ASCII characters, whatever the locale.
constexpr bool IsBlank(char c) { return c == ' ' || c == '\t'; }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
// A letter, a digit or an underscore, as in the name of a shell variable.
constexpr bool IsWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || IsDigit(c);
}

// Returns the pieces between separators. There is always at least one.
std::vector<std::string> Split(std::string_view text, char separator);

// Returns the lines without their newlines. The last line need not end in a newline.
std::vector<std::string> Lines(std::string_view text);

std::string Join(std::span<const std::string> pieces, std::string_view separator);
std::string_view Trim(std::string_view text);
std::string Lowercase(std::string_view text);
bool Contains(std::string_view text, std::string_view part);

// An empty `from` matches nothing.
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);

// Returns what follows the last slash, or all of `path` if it has no slash.
std::string_view BaseName(std::string_view path);

// Whether `word` is among `words`, which is a list or a string of space-separated words.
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

// Whether the text starts with a UTF-16 byte-order mark, in either byte order.
bool IsUtf16(std::string_view text);

// Puts `prefix` before each line, and ends each line with a newline.
std::string Indent(std::string_view text, std::string_view prefix);

// The last `count` lines, after a line that says how many were left out.
std::string LastLines(std::string_view text, std::size_t count);

// Quotes `word` as one shell word. A word with no special characters is not quoted.
std::string ShellQuote(std::string_view word);
std::string ShellJoin(std::span<const std::string> words);

// Removes the escape sequences that set colours.
std::string WithoutColours(std::string_view text);

// Returns valid UTF-8 that is safe for XML 1.0 and terminals. All other bytes become \xNN.
std::string Printable(std::string_view bytes);

// Like Printable, but writes each newline as \n.
std::string OnOneLine(std::string_view bytes);

// Returns the candidate most like `wanted`, for "did you mean", or nothing if none is similar.
std::optional<std::string> Nearest(std::string_view wanted,
                                   std::span<const std::string> candidates);

// Formats a count, such as "1 test" or "2 tests".
std::string Count(std::size_t count, std::string_view noun);

// Formats a duration, such as "12s" or "0.25s".
std::string Seconds(std::chrono::nanoseconds duration);

// Parses a number. Returns nothing unless the number is the whole of `text`.
template <typename Number>
std::optional<Number> ParseNumber(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return value;
}

}  // namespace whelk
