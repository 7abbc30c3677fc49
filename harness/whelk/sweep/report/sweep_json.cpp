#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/sweep/report/sweep_report.hpp>

namespace whelk {
namespace {

nlohmann::json FaultJson(const Fault& fault) {
  nlohmann::json json{{"id", fault.id()}, {"kind", Name(fault.kind)}, {"tool", fault.tool}};
  if (!IsFaultOfTool(fault.kind))
    json.update({{"args", fault.args}, {"occurrence", fault.occurrence}});
  if (fault.first) json["first"] = FaultJson(*fault.first);
  return json;
}

nlohmann::json FindingJson(const Finding& finding, const CallLocation& location,
                           const ReplayText& replay) {
  nlohmann::json json{{"cause", finding.fault.Cause()},
                      {"fault", FaultJson(finding.fault)},
                      {"invariant", finding.breach.invariant},
                      {"detail", finding.breach.detail},
                      {"replay", replay(finding.fault)},
                      {"file", nullptr},
                      {"line", nullptr}};
  if (location.exact) {
    json.update({{"file", location.file}, {"line", location.line}});
  } else if (location.line > 0) {
    json["during"] = fmt::format("{}:{}", location.file, location.line);
  }
  if (!location.caller.empty()) json["caller"] = location.caller;
  return json;
}

}  // namespace

std::string SweepJson(const SweepResult& result, std::optional<int> healthy_status,
                      const ReplayText& replay) {
  using Json = nlohmann::json;
  Json report{{"format", 1},
              {"complete", result.faults > 0 && result.tried == result.faults},
              {"faults", result.faults},
              {"tried", result.tried},
              {"left_out", result.left_out},
              {"unused_allowances", result.idle_allowances}};
  if (healthy_status) report["healthy_status"] = *healthy_status;
  for (const char* list : {"unhealthy", "findings", "allowed", "unreached", "skipped"})
    report[list] = Json::array();
  for (const Violation& violation : result.unhealthy) {
    report["unhealthy"].push_back(
        {{"invariant", violation.invariant}, {"detail", violation.detail}});
  }
  for (const Finding& finding : result.findings)
    report["findings"].push_back(FindingJson(finding, result.LocationOf(finding.fault), replay));
  for (const auto& [finding, reason] : result.allowed) {
    report["allowed"].push_back(FindingJson(finding, result.LocationOf(finding.fault), replay));
    report["allowed"].back()["reason"] = reason;
  }
  for (const Fault& fault : result.unreached) report["unreached"].push_back(FaultJson(fault));
  for (const Fault& fault : result.skipped) report["skipped"].push_back(FaultJson(fault));
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace whelk
