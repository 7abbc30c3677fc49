#include "comparison.hpp"

#include <fmt/format.h>

#include <whelk/process/execute.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk::differential {

Observation Observe(std::vector<std::string> runner, const SuiteText& suite,
                    Environment environment) {
  const TempDir directory;
  const std::filesystem::path log = directory.path() / "log";
  WriteFile(log, "");
  WriteFile(directory.path() / "t.bats", suite.tests);
  WriteFile(directory.path() / "setup_suite.bash", suite.setup_suite);
  environment["LOG"] = log;
  runner.insert(runner.end(), {"--tap", "t.bats"});
  const Execution run =
      Execute({runner, environment, directory.path()},
              {.time_limit = std::chrono::minutes(1), .memory_limit = std::size_t{1} << 30});

  Observation seen;
  ++seen.events[run.timed_out ? "timed out" : fmt::format("exit status {}", run.status.code)];
  for (const std::string& line : Lines(run.out)) {
    if (line.starts_with("ok ") || line.starts_with("not ok ")) ++seen.events[line];
  }
  for (const std::string& line : Lines(ReadFile(log))) {
    ++seen.events[line];
    const std::vector<std::string> words = Split(line, ' ');
    if (words.size() == 2 && words[1] == "setup") seen.tests.insert(words[0]);
  }
  return seen;
}

Observation AsWhelkReports(Observation bats) {
  // If a teardown ends the shell, bats may print no result. If it fails, bats may add "# skip".
  if (bats.tests.empty()) {
    const bool file_began = bats.events.contains("0 setup_file");
    bats.events.emplace(file_began ? "not ok 1 setup_file failed" : "not ok 1 setup_suite", 1);
  }
  for (const std::string& number : bats.tests) {
    const std::string passed = fmt::format("ok {0} t{0}", number);
    const std::string failed = "not " + passed;
    std::erase_if(bats.events,
                  [&](const auto& event) { return event.first.starts_with(failed + " # skip"); });
    const auto result = bats.events.lower_bound(passed);
    if (result == bats.events.end() || !result->first.starts_with(passed))
      bats.events.emplace(failed, 1);
  }
  return bats;
}

std::string Differences(const Observation& subject, const Observation& reference) {
  std::map<std::string, std::pair<int, int>> counts;
  for (const auto& [event, count] : subject.events) counts[event].first = count;
  for (const auto& [event, count] : reference.events) counts[event].second = count;
  std::string lines;
  for (const auto& [event, count] : counts) {
    if (count.first != count.second)
      lines += fmt::format("`{}`: {}, and {} in the reference\n", event, count.first, count.second);
  }
  return lines;
}

}  // namespace whelk::differential
