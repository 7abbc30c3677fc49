#include <sys/mman.h>

#include <algorithm>

#include <whelk/process/execute.hpp>
#include <whelk/process/process_tree.hpp>
#include <whelk/process/resource_monitor.hpp>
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
  Poller poller;
  Capture out(poller, options.output_limit);
  Capture err(poller, options.output_limit);
  const Fd input = InputFile(options.input);
  command.descriptors.insert({{0, input.get()}, {1, out.descriptor()}, {2, err.descriptor()}});

  ProcessTree tree(command, poller);
  const auto deadline = RealClock::now() + options.time_limit;
  ResourceMonitor watch(tree.root(), options.memory_limit);
  std::string excess;
  while (!tree.status() && excess.empty() && RealClock::now() < deadline) {
    poller.Poll(std::min(watch.next_look(), deadline));
    excess = watch.Look();
  }
  const bool timed_out = !tree.status() && excess.empty();
  tree.Kill();
  return {tree.status().value_or(ExitStatus{}), timed_out, out.Take(), err.Take(), excess};
}

}  // namespace whelk
