// Runs a suite under two runners, and finds what differs.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include <whelk/support/environment.hpp>

#include "generator.hpp"

namespace whelk::differential {

// What a run showed.
struct Observation {
  // How often each event happened: a result, a line of the log, or the exit status.
  std::map<std::string, int> events;
  // The numbers of the tests that began.
  std::set<std::string> tests;
};

// `runner` is the command that takes the flags of bats.
Observation Observe(std::vector<std::string> runner, const SuiteText& suite,
                    Environment environment);

// Rewrites what bats reported as whelk reports it, where docs/moving-from-bats.md says they differ.
Observation AsWhelkReports(Observation bats);

// A line for each event whose counts differ. Empty if there is none.
std::string Differences(const Observation& subject, const Observation& reference);

}  // namespace whelk::differential
