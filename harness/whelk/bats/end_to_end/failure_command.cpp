#include <fmt/format.h>

#include <whelk/bats/end_to_end/failure_command.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/process/output_capture.hpp>
#include <whelk/process/process_tree.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// A collector needs what the setup exported, such as KUBECONFIG, but not the variables through
// which a mock replaces a tool.
Environment WithoutMocks(Environment environment, const Environment& original) {
  const auto selects_tools = [](const auto& variable) {
    return variable.first.starts_with("BASH_FUNC_") ||
           IsOneOf(variable.first, "PATH BASH_ENV ENV LD_PRELOAD LD_LIBRARY_PATH SHELLOPTS");
  };
  std::erase_if(environment, selects_tools);
  for (const auto& variable : original) {
    if (selects_tools(variable)) environment.insert(variable);
  }
  return environment;
}

}  // namespace

void RunFailureCommand(const Options& options, Environment environment, const std::string& title,
                       Poller& poller, LiveLog& log) {
  environment["WHELK_TEST_FILE"] = Lookup(environment, "BATS_TEST_FILENAME");
  environment["WHELK_TEST_TITLE"] = title;
  OutputCapture output(poller);
  output.StreamLines([&](const std::string& line) { log.Print(">", line + '\n'); });
  const Command command{
      .argv = {"/bin/sh", "-c", options.on_failure},
      .environment = WithoutMocks(std::move(environment), options.origin.environment),
      .directory = options.origin.directory / options.on_failure_directory,
      .descriptors = {{1, output.descriptor()}, {2, output.descriptor()}}};

  log.Print("==", "on failure: " + options.on_failure);
  std::string problem;
  try {
    ProcessTree tree(command, poller);
    while (!tree.status() && InterruptSignal() == 0) poller.Poll(RealClock::time_point::max());
    if (!tree.status()) {
      problem = "was interrupted";
    } else if (tree.status()->code != 0) {
      problem = fmt::format("failed with status {}", tree.status()->code);
    }
  } catch (const std::runtime_error& error) {  // The teardown must still run.
    problem = fmt::format("failed: {}", error.what());
  }
  log.Print(">", output.Take());
  if (!problem.empty()) log.Print("==", "the --on-failure command " + problem);
}

}  // namespace whelk::bats
