// One thing that goes wrong with an outside command.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

struct Fault {
  enum Kind {
    kMissing,        // The tool is not on PATH. The others are faults of one call.
    kFails,          // It prints an error, and exits 1.
    kFailsSilently,  // It only exits 1.
    kPrintsNothing,  // It does its work, but prints nothing on stdout.
    kWarns,          // It prints a warning on stderr, and then works.
    kStopsPartWay,   // It does its work, but prints only half, and exits 1.
    kHangs,          // It waits until it is killed.
    kIsKilled,       // It dies of SIGKILL.
  };

  Kind kind = kMissing;
  std::string tool{};
  // With kVarying in place of each word that differs from run to run, as a temporary name does.
  std::vector<std::string> args{};
  // Among the calls that look like this, from 1.
  std::size_t occurrence = 1;

  static constexpr std::string_view kVarying = "<*>";

  // TOOL:KIND:HASH, the same in every run of a scenario.
  std::string id() const;

  // The call as it could be typed, or just the tool if that is missing.
  std::string Cause() const;

  // "hangs", "fails silently on call 2".
  std::string Effect() const;
};

// "missing", "fails", "fails-silently" and so on.
std::string_view Name(Fault::Kind kind);

void PrintTo(const Fault& fault, std::ostream* out);

}  // namespace whelk
