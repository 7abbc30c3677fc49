// Runs the command of --on-failure.
#pragma once

#include <string>

#include <whelk/bats/end_to_end/live_log.hpp>
#include <whelk/bats/options.hpp>

namespace whelk::bats {

// Runs the command until it exits or whelk is interrupted, and prints its output in `log`.
// `environment` is the one that the failed shell started with. The other handlers of `poller` keep
// running, so that the test's background processes are not blocked.
void RunFailureCommand(const Options& options, Environment environment, const std::string& title,
                       Poller& poller, LiveLog& log);

}  // namespace whelk::bats
