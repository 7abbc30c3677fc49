#include <algorithm>
#include <cmath>
#include <map>

#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// Whether `text` starts with `shape`, in which a 9 matches any digit.
bool HasShape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char c, char wanted) {
    return wanted == '9' ? IsDigit(c) : c == wanted;
  });
}

}  // namespace

std::optional<double> ParseQuantity(std::string_view text) {
  static const std::map<std::string_view, double> kUnits = {
      {"", 1},        {"n", 1e-9},    {"u", 1e-6},    {"m", 1e-3},   {"k", 1e3},     {"M", 1e6},
      {"G", 1e9},     {"T", 1e12},    {"P", 1e15},    {"E", 1e18},   {"Ki", 0x1p10}, {"Mi", 0x1p20},
      {"Gi", 0x1p30}, {"Ti", 0x1p40}, {"Pi", 0x1p50}, {"Ei", 0x1p60}};
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::size_t end = text.find_last_of(".0123456789") + 1;
  const auto number = ParseNumber<double>(text.substr(0, end));
  const auto unit = kUnits.find(text.substr(end));
  if (!number || unit == kUnits.end() || !std::isfinite(*number * unit->second))
    return std::nullopt;
  // Division is exact where a product with 0.001 is not.
  return unit->second < 1 ? *number / std::round(1 / unit->second) : *number * unit->second;
}

std::optional<std::chrono::sys_time<std::chrono::nanoseconds>> ParseTimestamp(
    std::string_view text) {
  namespace chrono = std::chrono;
  constexpr std::string_view kShape = "9999-99-99T99:99:99";
  if (!HasShape(text, kShape)) return std::nullopt;
  const auto field = [&](std::size_t at, std::size_t size = 2) {
    return ParseNumber<unsigned>(text.substr(at, size)).value_or(0);
  };
  const chrono::year year(static_cast<int>(field(0, 4)));
  const chrono::year_month_day day(year, chrono::month(field(5)), chrono::day(field(8)));
  if (!day.ok() || year > chrono::year(2200) || field(11) > 23 || field(14) > 59 ||
      field(17) > 60) {
    return std::nullopt;
  }
  chrono::nanoseconds clock =
      chrono::hours(field(11)) + chrono::minutes(field(14)) + chrono::seconds(field(17));
  text.remove_prefix(kShape.size());

  if (HasShape(text, ".9")) {
    text.remove_prefix(1);
    for (chrono::nanoseconds unit = chrono::milliseconds(100); HasShape(text, "9"); unit /= 10) {
      clock += unit * field(0, 1);
      text.remove_prefix(1);
    }
  }
  if (text.size() == 6 && (HasShape(text, "+99:99") || HasShape(text, "-99:99"))) {
    const auto offset = chrono::hours(field(1)) + chrono::minutes(field(4));
    clock -= text[0] == '+' ? offset : -offset;
  } else if (text != "Z") {
    return std::nullopt;
  }
  if (year < chrono::year(1970)) return chrono::sys_days();
  return chrono::sys_days(day) + clock;
}

}  // namespace whelk
