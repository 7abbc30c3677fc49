#include <sys/mman.h>

#include <whelk/process/execute.hpp>
#include <whelk/process/run_loop.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {

Fd InputFile(std::string_view content) {
  Fd file(::memfd_create("input", MFD_CLOEXEC));
  if (!file || !WriteAll(file.get(), content) || ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw SystemError("cannot prepare standard input");
  }
  return file;
}

Execution Execute(Command command, const ExecuteOptions& options) {
  RunLoop loop;
  loop.Start(std::move(command), {options.input, options.output_limit, options.memory_limit});
  loop.SetTimeLimit(options.time_limit);
  const bool timed_out = loop.Run() == RunLoop::End::kDeadline;
  loop.tree().Kill();
  return {loop.status(), timed_out, loop.TakeStdout(), loop.TakeStderr(),
          loop.exceeded_limit().value_or("")};
}

}  // namespace whelk
