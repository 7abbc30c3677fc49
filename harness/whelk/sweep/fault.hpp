// A failure of an external command, which a sweep injects.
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
  // The arguments, with kVarying in place of each word that differs between runs, such as a
  // temporary name.
  std::vector<std::string> args{};
  // The position of the call among those with the same tool and arguments, from 1.
  std::size_t occurrence = 1;

  static constexpr std::string_view kVarying = "<*>";

  // Returns TOOL:KIND:HASH, which is the same in every run of a scenario.
  std::string id() const;

  // Returns the call as a shell command, or only the tool's name for kMissing.
  std::string Cause() const;

  // Returns a description such as "hangs" or "fails silently on call 2".
  std::string Effect() const;
};

// Returns "missing", "fails", "fails-silently" and so on.
std::string_view Name(Fault::Kind kind);

void PrintTo(const Fault& fault, std::ostream* out);

}  // namespace whelk
