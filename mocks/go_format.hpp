// Formats and parses values as Go's libraries do, for output that matches the real tools'.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

// Quotes text as %q does.
std::string GoQuoted(std::string_view text);

// These four throw a NotModelled for a number that Go may print with an exponent.

// Escapes the characters that are special in HTML and JavaScript, as encoding/json does.
std::string GoJson(const nlohmann::json& value, int indent = -1);
// Returns a string without quotes, and any other value as compact JSON.
std::string PlainText(const nlohmann::json& value);
// These return what %v and %#v print.
std::string GoValue(const nlohmann::json& value);
std::string GoSyntax(const nlohmann::json& value);

// These format and parse a duration such as 1m30.5s.
std::string GoDuration(Duration duration);
std::optional<Duration> ParseGoDuration(std::string_view text);

// Returns HOST:PORT, with an IPv6 address in brackets.
std::string JoinHostPort(const std::string& host, const std::string& port);

}  // namespace whelk::mocks::internal
