#include <fmt/format.h>

#include <whelk/report/run/formatter_program.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {

FormatterProgram::FormatterProgram(Command command, int out) : program_(command.argv.at(0)) {
  Pipe pipe;
  if (!pipe.Open()) throw SystemError("cannot make a pipe");
  input_ = std::move(pipe.write_end);
  command.descriptors = {{0, pipe.read_end.get()}, {1, out}, {2, STDERR_FILENO}};
  tree_.emplace(command, poller_);
}

void FormatterProgram::Finish() {
  input_.Close();
  while (!tree_->status()) poller_.Poll(RealClock::time_point::max());
  if (const int code = tree_->status()->code; code != 0) {
    throw Error(fmt::format("ERROR: command `{}` failed with status {}", program_, code));
  }
}

}  // namespace whelk
