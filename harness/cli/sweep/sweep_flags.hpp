// The flags of `whelk sweep`, and how they combine with whelk.toml.
#pragma once

#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <whelk/config/sweep_settings.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/sweep/allowances.hpp>
#include <whelk/sweep/command/command_plan.hpp>
#include <whelk/sweep/fault_selection.hpp>

namespace whelk {

struct SweepFlags {
  CommandPlan plan;
  std::vector<std::string> manifests;
  std::vector<std::string> stubs;
  std::vector<std::string> only;
  std::vector<std::string> tools;
  std::vector<std::string> allowances;
  std::string json;
  std::string root;
  std::size_t jobs = AvailableProcessors();
  bool quick = false;
  bool always_fails = false;
  bool find_masked = false;
  bool pairs = false;
  bool unconfined = false;
  bool allow_unreached = false;
};

void DeclareSweepFlags(CLI::App& app, SweepFlags& flags);

// --tool replaces the tools of whelk.toml, whereas --allow adds to its allowances.
FaultChoice ChosenFaults(const SweepFlags& flags, const SweepSettings& settings);
std::vector<FaultAllowance> Allowances(const SweepFlags& flags, const SweepSettings& settings);

// These return shell text for the report.
std::string ReplayCommand(const SweepFlags& flags, const Fault& fault);
std::string FlagsThatAllowHangs(const std::vector<std::string>& tools);

}  // namespace whelk
