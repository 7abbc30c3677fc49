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

// Steps that the stub acts out in order, and then its status, which is 0 unless given:
//
//   Reply().Out("partial").Wait(3s).Err("error: unexpected EOF\n").Exit(1)
class Reply {
 public:
  Reply& Out(std::string text);
  Reply& Err(std::string text);

  // Takes virtual time.
  Reply& Wait(Duration duration);

  // Keeps only the first `bytes` of the stdout given so far.
  Reply& CutAfter(std::size_t bytes);

  Reply& Exit(int status);

  // Waits until it is killed, rather than exit.
  Reply& ThenHang();

  // Dies of a signal, rather than exit.
  Reply& ThenDieOf(int signal);

  // Becomes a real program, rather than exit. `argv` starts with the name that it sees.
  Reply& ThenExec(const std::filesystem::path& program, const std::vector<std::string>& argv);

  // The rest apply to the reply as a whole, wherever they stand in the chain.

  // Takes virtual time before the first step.
  Reply& After(Duration duration);

  // Survives SIGTERM, so that only a KILL ends it early.
  Reply& IgnoreTerm();

  // On SIGTERM, prints to stderr and exits.
  Reply& OnTerm(const std::string& err, int status);

  // All that it prints on each stream, and its status if it exits.
  std::string out() const;
  std::string err() const;
  int status() const { return status_; }

  // A Reply is a Responder that always says the same, and so a GoogleMock action too.
  Reply operator()(const Call& /*call*/) const { return *this; }

 private:
  friend class ReplyScript;
  friend void PrintTo(const Reply& reply, std::ostream* out);

  struct Step {
    int stream = 0;  // 1 or 2 to print, 0 to wait.
    std::string text{};
    Duration wait{};
  };
  std::string Printed(int stream) const;

  std::vector<Step> steps_;
  std::string first_steps_;  // Encoded, as is the next.
  std::string last_step_;
  int status_ = 0;
  std::optional<Bound> bound_;  // Of the command that it supervises.
};

// Answers the calls of one stub. It runs on the thread that runs the sandbox.
using Responder = std::function<Reply(const Call&)>;

}  // namespace whelk
