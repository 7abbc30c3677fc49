// Collects what a process writes, in bounded memory.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include <whelk/process/poller.hpp>
#include <whelk/support/fd.hpp>

namespace whelk {

inline constexpr std::size_t kDefaultOutputLimit = std::size_t{16} << 20;

// A pipe that is emptied while `poller` runs. Past the limit it keeps the start and the end.
class OutputCapture {
 public:
  explicit OutputCapture(Poller& poller, std::size_t limit = kDefaultOutputLimit);
  OutputCapture(const OutputCapture&) = delete;
  OutputCapture& operator=(const OutputCapture&) = delete;
  ~OutputCapture();

  // The end to give to a Command.
  int descriptor() const { return write_end_.get(); }

  // Hands over each line as it ends, and keeps only an unfinished one.
  void StreamLines(std::function<void(std::string)> on_line) { on_line_ = std::move(on_line); }

  // Reads what has been written, without waiting.
  void Drain();

  // What has been written since the last Take, with a line in place of any bytes left out.
  std::string Take();

 private:
  ssize_t ReadOnce();
  void MarkOmission();

  Poller& poller_;
  std::size_t limit_;
  Fd read_end_;
  Fd write_end_;
  std::function<void(std::string)> on_line_;
  std::string text_;
  std::size_t dropped_ = 0;
};

}  // namespace whelk
