// Runs a user's formatter program (`whelk run -F /path`), which reads the extended TAP stream.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/process/process_tree.hpp>

namespace whelk {

class FormatterProgram {
 public:
  // The program writes to the descriptor `out`.
  FormatterProgram(Command command, int out);

  // It is not an error here if the program has stopped reading. Finish checks its exit status.
  void Write(std::string_view text) const { WriteAll(input_.get(), text); }

  // Closes the program's input and waits for it. Throws an Error if the program fails.
  void Finish();

 private:
  std::string program_;
  Fd input_;
  Poller poller_{Poller::GiveUp::kAtSecondInterrupt};
  std::optional<ProcessTree> tree_;
};

}  // namespace whelk
