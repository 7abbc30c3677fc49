#include <array>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include <whelk/rates/output/formatting.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

std::string WithDecimals(double value, int decimals) {
  const double least = std::pow(10, -decimals);
  if (value == 0) return "0";
  if (value > 0 && value < least) return fmt::format("<{:.{}f}", least, decimals);
  return value < 1e9 ? fmt::format("{:.{}f}", value, decimals) : fmt::format("{:.3g}", value);
}

// Formats a value without trailing zeros in its decimals.
std::string Shortest(double value, int decimals) {
  std::string text = WithDecimals(value, decimals);
  if (!Contains(text, ".") || Contains(text, "e")) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string ByteRate(double value) {
  constexpr std::array kPrefixes{"", "k", "M", "G", "T"};
  std::size_t prefix = 0;
  for (; value >= 1000 && prefix + 1 < kPrefixes.size(); ++prefix) value /= 1000;
  return fmt::format("{} {}B/s", Shortest(value, 1), kPrefixes.at(prefix));
}

}  // namespace

std::string FormatAmount(double value, Unit unit) {
  if (!std::isfinite(value)) return "unbounded";
  switch (unit) {
    case Unit::kCores:
      return WithDecimals(value, 3);
    case Unit::kRatio:
      return WithDecimals(value * 100, 1) + '%';
    case Unit::kSeconds:
      return Shortest(value, value < 1 ? 3 : 1) + " s";
    case Unit::kBytesPerSecond:
      return ByteRate(value);
    case Unit::kPerSecond:
      break;
  }
  return Shortest(value, value < 10 ? 2 : 0) + "/s";
}

std::string OneLine(std::string_view text) { return ReplaceAll(OnOneLine(text), "\t", "\\t"); }

std::string PathOf(const Subject& subject) {
  std::vector<std::string> parts{subject.ns, subject.pod, subject.container};
  std::erase(parts, "");
  return OneLine(Join(parts, "/"));
}

std::string NameOf(const Subject& subject) {
  const std::string path = PathOf(subject);
  if (subject.node.empty()) return path.empty() ? "the node" : path;
  return path.empty() ? OneLine(subject.node) : path + " on " + OneLine(subject.node);
}

}  // namespace whelk::rates
