// What a stub does when it is called.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include <whelk/sandbox/call.hpp>

namespace whelk {

// The steps that the stub performs in order, and then its exit status, which is 0 by default:
//
//   Reply().Out("partial").Wait(3s).Err("error: unexpected EOF\n").Exit(1)
class Reply {
 public:
  Reply& Out(std::string text);
  Reply& Err(std::string text);

  // Waits for a span of virtual time.
  Reply& Wait(Duration duration);

  // Writes a file, as the caller would: a relative path starts at the caller's directory. If that
  // fails, as it does in a missing directory, the stub says why and exits with status 1.
  Reply& Write(const std::filesystem::path& file, std::string content);

  // Runs code in the sandbox's shell, with the call's arguments as $1 and so on, and with its
  // input, directory and environment. Without Exit, the stub exits with the code's status.
  Reply& Run(std::string code);

  // Keeps only the first `bytes` of the stdout given so far.
  Reply& CutAfter(std::size_t bytes);

  Reply& Exit(int status);

  // Waits until the stub is killed, instead of exiting.
  Reply& ThenHang();

  // Is killed by `signal`, instead of exiting.
  Reply& ThenDieOf(int signal);

  // Executes a real program, instead of exiting. `argv` starts with the program's name.
  Reply& ThenExec(const std::filesystem::path& program, const std::vector<std::string>& argv);

  // The following settings apply to the whole reply, wherever they are in the chain.

  // Waits for a span of virtual time before the first step.
  Reply& After(Duration duration);

  // Ignores SIGTERM, so that only SIGKILL ends the stub early.
  Reply& IgnoreTerm();

  // On SIGTERM, prints to stderr and exits.
  Reply& OnTerm(const std::string& err, int status);

  // Everything that the reply prints on each stream, and its status if it exits. These do not
  // include the effects of Run.
  std::string out() const;
  std::string err() const;
  int status() const { return status_.value_or(0); }

  // A Reply is also a Responder that always gives the same answer, and thus a GoogleMock action.
  Reply operator()(const Call& /*call*/) const { return *this; }

 private:
  friend class ReplyScript;
  friend void PrintTo(const Reply& reply, std::ostream* out);

  struct Step {
    enum Kind { kOut, kErr, kWait, kWrite, kRun };
    Kind kind = kOut;
    std::string text{};
    Duration wait{};
    std::string file{};
  };
  std::string Printed(Step::Kind stream) const;

  std::vector<Step> steps_;
  std::string first_steps_;  // This and last_step_ are in the shim's encoding.
  std::string last_step_;
  std::optional<int> status_;
  std::optional<TimeoutLimits> bound_;  // The limits of the supervised command.
};

// Answers the calls of one stub. It runs on the thread that runs the sandbox.
using Responder = std::function<Reply(const Call&)>;

}  // namespace whelk
