#include "sweep_warnings.hpp"

#include <fmt/format.h>

#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

void WarnOfLimits(const CommandScenario& scenario, bool unconfined, Console& console) {
  if (const auto& why = scenario.why_no_copy()) {
    console.Notice(Printable(fmt::format(
        "whelk: {} is not copied, because {}. The command runs in the original, and {}. To sweep "
        "in a copy, start in a smaller directory, or put a whelk.toml in one.\n",
        scenario.plan().project_root.string(), *why,
        unconfined ? "each run can change it" : "cannot write there")));
  }
  for (const std::string& script : ScriptsThatBypassStubs(scenario.plan())) {
    console.Notice(
        "whelk: " + script +
        " puts its own directories first on PATH; the tools that it finds there get no faults "
        "without --root\n");
  }
}

std::optional<int> HealthyStatus(const CommandScenario& scenario) {
  const std::optional<RunResult>& healthy = scenario.healthy();
  if (!healthy || healthy->ending != RunResult::Ending::kExited) return std::nullopt;
  return healthy->status;
}

void WarnOfFailingHealthyRun(const CommandScenario& scenario, Console& console) {
  const int status = HealthyStatus(scenario).value_or(0);
  if (status == 0) return;
  const std::string warning = fmt::format(
      "WARNING: With no fault, the command exits {}. If it stopped early, the rest was not swept.",
      status);
  console.PrintProse(
      '\n' + console.Paint(Colour::kYellow, warning) + '\n' +
      Printable(fmt::format("In a sweep it has no input, finds stubs for the tools on PATH, and if "
                            "confined has no network\nand can write only in {}$WHELK_ARTIFACTS "
                            "and $TMPDIR.\n{}{}",
                            scenario.why_no_copy() ? "" : "its copy of the project, ",
                            Indent(LastLines(scenario.healthy()->err, 5), "  "), NoexecHint())));
}

}  // namespace whelk
