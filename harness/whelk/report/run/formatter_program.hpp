// A program of the user's that turns the extended TAP stream into a report.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <whelk/process/process_tree.hpp>

namespace whelk {

class FormatterProgram {
 public:
  // It writes to the descriptor `out`.
  FormatterProgram(Command command, int out);

  // One that has stopped reading is no error here: its status tells.
  void Write(std::string_view text) const { WriteAll(input_.get(), text); }

  // Ends its input, and waits for it. Throws an Error if it fails.
  void Finish();

 private:
  std::string program_;
  Fd input_;
  Poller poller_{Poller::GiveUp::kAtSecondInterrupt};
  std::optional<ProcessTree> tree_;
};

}  // namespace whelk
