// The shim: the program on PATH under the name of each stubbed tool. It reports its call to
// StubServer and performs the reply. The shim writes the output itself, so a full or closed pipe
// affects the shim as it would affect the real tool, and never blocks whelk.
#include <fcntl.h>

#include <csignal>
#include <cstring>
#include <optional>
#include <vector>

#include <climits>

#include <whelk/process/helper_exit.hpp>
#include <whelk/support/c_strings.hpp>

#include "partial_output.hpp"
#include "run_code.hpp"
#include "server_connection.hpp"
#include "supervise.hpp"

namespace whelk::shim {
namespace {

using wire::Request;
using wire::Step;

// The response to SIGTERM. Both are set before the handler is installed, and never afterwards.
std::string term_message;
int term_status = 0;

extern "C" void OnTerm(int /*signal*/) {
  WriteAll(STDERR_FILENO, term_message);
  ::_exit(term_status);
}

std::vector<std::string> Strings(char** list) {
  std::vector<std::string> strings;
  for (; *list != nullptr; ++list) strings.emplace_back(*list);
  return strings;
}

std::string WorkingDirectory() {
  std::array<char, PATH_MAX> path;  // NOLINT(*-member-init): getcwd fills it
  return ::getcwd(path.data(), path.size()) != nullptr ? path.data() : "";
}

void Print(ServerConnection& connection, int fd, std::string_view text) {
  if (WriteAll(fd, text) || fd == STDERR_FILENO) return;
  WriteAll(STDERR_FILENO, connection.name() + ": write error: " + std::strerror(errno) + '\n');
  connection.Exit(1);
}

// Fails as a real tool does, so it creates no directory.
void WriteToFile(ServerConnection& connection, const std::string& path, std::string_view content) {
  const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && WriteAll(file.get(), content)) return;
  WriteAll(STDERR_FILENO, connection.name() + ": " + path + ": " + std::strerror(errno) + '\n');
  connection.Exit(1);
}

// What earlier steps of the call leave for later ones.
struct CallState {
  std::optional<std::string> input;
  int code_status = 0;

  void PassOnInput() {
    if (input) RestoreInput(*input);
    input.reset();
  }
};

[[noreturn]] void Exec(wire::Reader& steps) {
  const auto program = steps.Get<std::string>();
  auto argv = steps.Get<std::vector<std::string>>();
  ::execv(program.c_str(), CStrings(argv).data());
  ExitWithError("cannot run " + program + ": " + std::strerror(errno));
}

void PerformStep(ServerConnection& connection, wire::Reader& steps, CallState& state) {
  switch (steps.Get<Step>()) {
    case Step::kPrint: {
      const int fd = steps.Get<int>();
      Print(connection, fd, steps.Get<std::string>());
      break;
    }
    case Step::kWait:
      connection.Send(wire::Writer().Put(Request::kWake).Put(steps.Get<std::int64_t>()));
      connection.Receive();
      break;
    case Step::kWriteFile: {
      const auto path = steps.Get<std::string>();
      WriteToFile(connection, path, steps.Get<std::string>());
      break;
    }
    case Step::kRunCode: {
      state.PassOnInput();
      auto argv = steps.Get<std::vector<std::string>>();
      state.code_status = RunCode(std::move(argv), steps.Get<std::vector<std::string>>());
      break;
    }
    case Step::kSendInput: {
      std::string& input = state.input.emplace();
      ReadAll(STDIN_FILENO, input);
      connection.Send(wire::Writer().Put(Request::kInput).Put(input));
      break;
    }
    case Step::kSendDescriptors:
      connection.SendDescriptors();
      break;
    case Step::kIgnoreTerm:
      static_cast<void>(std::signal(SIGTERM, SIG_IGN));
      break;
    case Step::kOnTerm:
      term_message = steps.Get<std::string>();
      term_status = steps.Get<int>();
      static_cast<void>(std::signal(SIGTERM, OnTerm));
      break;
    case Step::kRaise:
      ExitBySignal(steps.Get<int>());
    case Step::kExec:
      state.PassOnInput();
      Exec(steps);
    case Step::kSupervise:
      Supervise(connection, wire::Supervision::Read(steps));
    case Step::kTruncateOutput: {
      const int percent = steps.Get<int>();
      TruncateOutput(connection, percent, steps.Get<int>());
      break;
    }
    case Step::kReportSilence:
      ReportSilence(connection);
      break;
    case Step::kExit: {
      const int status = steps.Get<int>();
      connection.Exit(status < 0 ? state.code_status : status);
    }
  }
}

}  // namespace
}  // namespace whelk::shim

int main(int /*argc*/, char** argv) {
  using namespace whelk;  // NOLINT(google-build-using-namespace)
  shim::ServerConnection connection;
  connection.Send(wire::Writer()
                      .Put(wire::Request::kCall)
                      .Put(connection.name())
                      .Put(shim::Strings(argv + 1))
                      .Put(shim::Strings(environ))
                      .Put(shim::WorkingDirectory()));
  shim::CallState state;
  while (true) {
    const std::string script = connection.Receive();
    for (wire::Reader steps(script); !steps.done();) shim::PerformStep(connection, steps, state);
  }
}
