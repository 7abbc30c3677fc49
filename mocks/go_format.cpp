#include <cmath>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

// Go's printers differ from each other, and from nlohmann's, in when they use an exponent.
void RequirePlainNumbers(const json& value) {
  if (value.is_structured()) {
    for (const json& child : value) RequirePlainNumbers(child);
  } else if (value.is_number_float()) {
    const double size = std::abs(value.get<double>());
    if (size != 0 && (size < 1e-4 || size >= 1e6))
      throw NotModelled("printing the number " + value.dump());
  }
}

}  // namespace

std::string GoQuoted(std::string_view text) {
  return json(text).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::string GoJson(const json& value, int indent) {
  RequirePlainNumbers(value);
  std::string text = value.dump(indent, ' ', false, json::error_handler_t::replace);
  for (const auto& [from, to] : {std::pair{"<", "\\u003c"},
                                 {">", "\\u003e"},
                                 {"&", "\\u0026"},
                                 {"\u2028", "\\u2028"},
                                 {"\u2029", "\\u2029"}}) {
    if (Contains(text, from)) text = ReplaceAll(text, from, to);
  }
  return text;
}

std::string PlainText(const json& value) {
  return value.is_string() ? value.get<std::string>() : GoJson(value);
}

std::string GoValue(const json& value) {
  if (!value.is_structured()) return value.is_null() ? "<nil>" : PlainText(value);
  std::vector<std::string> parts;
  for (const auto& member : value.items())
    parts.push_back((value.is_object() ? member.key() + ":" : "") + GoValue(member.value()));
  return fmt::format("{}[{}]", value.is_object() ? "map" : "", Join(parts, " "));
}

std::string GoSyntax(const json& value) {
  if (value.is_null()) return "interface {}(nil)";
  if (value.is_string()) return GoQuoted(PlainText(value));
  if (!value.is_structured()) return PlainText(value);
  std::vector<std::string> parts;
  for (const auto& member : value.items()) {
    parts.push_back((value.is_object() ? GoQuoted(member.key()) + ":" : "") +
                    GoSyntax(member.value()));
  }
  return fmt::format("{}interface {{}}{{{}}}", value.is_object() ? "map[string]" : "[]",
                     Join(parts, ", "));
}

std::string GoDuration(Duration duration) {
  using namespace std::chrono_literals;
  if (duration < 1s) return ReplaceAll(Seconds(duration * 1000), "s", "ms");
  return (duration < 1h ? "" : fmt::format("{}h", duration / 1h)) +
         (duration < 1min ? "" : fmt::format("{}m", duration % 1h / 1min)) +
         Seconds(duration % 1min);
}

std::optional<Duration> ParseGoDuration(std::string_view text) {
  if (text == "0") return Duration::zero();
  const std::map<std::string_view, double> units = {
      {"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"m", 6e10}, {"h", 3.6e12}};
  double total = 0;
  do {
    const std::string_view digits = text.substr(0, text.find_first_not_of(".0123456789"));
    text.remove_prefix(digits.size());
    const auto unit = units.find(text.substr(0, text.find_first_of(".0123456789")));
    const auto number = ParseNumber<double>(digits);
    if (!number || unit == units.end()) return std::nullopt;
    text.remove_prefix(unit->first.size());
    total += *number * unit->second;
  } while (!text.empty());
  if (total > 1e18) return std::nullopt;
  return Duration(static_cast<Duration::rep>(total));
}

std::string JoinHostPort(const std::string& host, const std::string& port) {
  return (Contains(host, ":") ? "[" + host + "]" : host) + ":" + port;
}

}  // namespace whelk::mocks::internal
