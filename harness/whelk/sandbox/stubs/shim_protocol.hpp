// What the shim and the harness say to each other. Header-only, since the shim uses it too.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <whelk/support/packing.hpp>

namespace whelk::wire {

// A message from the shim starts with one of these.
enum class Request {
  kCall,         // name, arguments, environment, directory. Answered by a script of Steps.
  kInput,        // all of stdin. Answered by a script of Steps.
  kWake,         // nanoseconds. Answered by an empty message at that virtual time.
  kExit,         // status
  kDescriptors,  // the number of each that is attached. Answered by a script of Steps.
};

enum class Step {
  kPrint,            // descriptor, text
  kWait,             // nanoseconds
  kSendInput,        //
  kSendDescriptors,  //
  kIgnoreTerm,       //
  kOnTerm,           // text for stderr, status
  kRaise,            // signal
  kExec,             // program, argv
  kSupervise,        // a Supervision
  kTruncateOutput,   // percent of stdout to keep, status or -1 for its own
  kExit,             // status
};

inline constexpr std::int64_t kForever = std::numeric_limits<std::int64_t>::max();

// A parsed `timeout` command line. Times are nanoseconds, and 0 is no limit.
struct Supervision {
  std::vector<std::string> argv{};
  std::string quoted_command{};
  std::int64_t duration = 0;
  std::int64_t kill_after = 0;
  int signal = 0;
  bool foreground = false;
  bool preserve_status = false;
  bool verbose = false;

  void Write(Writer& out) const {
    out.Put(argv).Put(quoted_command).Put(duration).Put(kill_after).Put(signal);
    out.Put(foreground).Put(preserve_status).Put(verbose);
  }
  static Supervision Read(Reader& in) {
    return {in.Get<std::vector<std::string>>(),
            in.Get<std::string>(),
            in.Get<std::int64_t>(),
            in.Get<std::int64_t>(),
            in.Get<int>(),
            in.Get<bool>(),
            in.Get<bool>(),
            in.Get<bool>()};
  }
};

}  // namespace whelk::wire
