// The stubs that stand for coreutils' own tools, and behave as GNU's do.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <whelk/sandbox/reply.hpp>

namespace whelk {

// These three use the virtual clock.
Reply SleepStub(const Call& call);
Reply TimeoutStub(const Call& call);
Reply DateStub(const Call& call);

// The stubs that put a command on the virtual clock, by tool name.
inline std::map<std::string, Responder> ClockStubs() {
  return {{"sleep", SleepStub}, {"date", DateStub}, {"timeout", TimeoutStub}};
}

// The real `env`, except that a command which would lose PATH is given `path`. Otherwise `env -i`
// would search the machine's /usr/bin.
Reply EnvStub(const Call& call, const std::filesystem::path& path);

// "1.5", "2m", "inf", as `sleep` and `timeout` take them. Duration::max() is for ever.
std::optional<Duration> ParseInterval(const std::string& text);

}  // namespace whelk
