#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/support/text.hpp>
#include <whelk/sweep/sweep_report.hpp>

namespace whelk {
namespace {

std::string DescribeViolation(const Violation& violation, std::string_view margin) {
  constexpr std::size_t kMostLines = 6;
  return fmt::format("{}breaks: {}\n{}", margin, violation.invariant,
                     Indent(LastLines(violation.detail, kMostLines), std::string(margin) + "  "));
}

nlohmann::json FaultJson(const Fault& fault) {
  nlohmann::json json{{"id", fault.id()}, {"kind", Name(fault.kind)}, {"tool", fault.tool}};
  if (fault.kind != Fault::kMissing)
    json.update({{"args", fault.args}, {"occurrence", fault.occurrence}});
  return json;
}

}  // namespace

std::string Describe(const SweepResult& result, const ReplayText& replay) {
  std::string text;
  if (!result.unhealthy.empty()) {
    for (const Violation& violation : result.unhealthy) text += DescribeViolation(violation, "  ");
    return Printable("With no fault at all, the run\n" + text + "so no fault was tried\n");
  }
  std::set<std::string> causes;
  std::set<std::string> ids;
  std::string last_cause;
  for (const auto& [fault, violation] : result.findings) {
    causes.insert(fault.Cause());
    if (std::exchange(last_cause, fault.Cause()) != fault.Cause()) {
      text += (text.empty() ? "" : "\n") + fault.Cause() + '\n';
    }
    if (ids.insert(fault.id()).second) {
      text += fmt::format("  {}\n    replay: {}\n", fault.Effect(), replay(fault));
    }
    text += DescribeViolation(violation, "    ");
  }
  if (!text.empty()) text += '\n';
  text += fmt::format(
      "{}{} tried: {}", result.tried < result.faults ? fmt::format("{} of ", result.tried) : "",
      Count(result.faults, "fault"),
      ids.empty()
          ? "no finding"
          : fmt::format("{} with findings, from {}", ids.size(), Count(causes.size(), "cause")));
  if (!result.unreached.empty()) {
    text += fmt::format("\n{} never struck, as the calls differ from run to run; the first is `{}`",
                        Count(result.unreached.size(), "fault"), result.unreached.front().Cause());
  }
  for (const std::string& allowance : result.idle_allowances) {
    text += "\nno fault needs the allowance for " + allowance;
  }
  return Printable(text + '\n');
}

std::string SweepJson(const SweepResult& result, std::optional<int> healthy_status,
                      const ReplayText& replay) {
  using Json = nlohmann::json;
  Json report{{"format", 1},
              {"complete", result.faults > 0 && result.tried == result.faults},
              {"faults", result.faults},
              {"tried", result.tried}};
  if (healthy_status) report["healthy_status"] = *healthy_status;
  for (const char* list : {"unhealthy", "findings", "unreached"}) report[list] = Json::array();
  for (const Violation& violation : result.unhealthy) {
    report["unhealthy"].push_back(
        {{"invariant", violation.invariant}, {"detail", violation.detail}});
  }
  for (const auto& [fault, violation] : result.findings) {
    report["findings"].push_back({{"cause", fault.Cause()},
                                  {"fault", FaultJson(fault)},
                                  {"invariant", violation.invariant},
                                  {"detail", violation.detail},
                                  {"replay", replay(fault)}});
  }
  for (const Fault& fault : result.unreached) report["unreached"].push_back(FaultJson(fault));
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace whelk
