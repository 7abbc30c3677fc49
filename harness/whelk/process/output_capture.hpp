// Collects the output of a process in a bounded amount of memory.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include <whelk/process/poller.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

inline constexpr std::size_t kDefaultOutputLimit = std::size_t{16} << 20;

// A pipe that is read while `poller` runs. If the output exceeds the limit, only its start and its
// end are kept.
class OutputCapture {
 public:
  explicit OutputCapture(Poller& poller, std::size_t limit = kDefaultOutputLimit);
  OutputCapture(const OutputCapture&) = delete;
  OutputCapture& operator=(const OutputCapture&) = delete;
  ~OutputCapture();

  // The write end of the pipe, for Command::descriptors.
  int descriptor() const { return pipe_.write_end.get(); }

  int read_end() const { return pipe_.read_end.get(); }

  // Passes each complete line to `on_line`. Only an incomplete last line stays in the buffer.
  void StreamLines(std::function<void(std::string)> on_line) { on_line_ = std::move(on_line); }

  // Reads what has been written, without waiting.
  void Drain();

  // Returns the output since the previous call, with a note in place of any omitted bytes.
  std::string Take();

 private:
  ssize_t ReadOnce();
  void MarkOmission();

  Poller& poller_;
  std::size_t limit_;
  Pipe pipe_;
  std::function<void(std::string)> on_line_;
  std::string text_;
  std::size_t dropped_ = 0;
};

}  // namespace whelk
