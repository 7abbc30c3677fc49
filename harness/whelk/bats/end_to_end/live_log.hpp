// Prints what one shell does as it happens, for --live and for the output of --on-failure.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include <whelk/process/poller.hpp>
#include <whelk/support/fd.hpp>

namespace whelk::bats {

// Each line starts with the label and the elapsed time, so that lines of parallel tests can be told
// apart.
class LiveLog {
 public:
  // Receives whole lines.
  using Sink = std::function<void(const std::string&)>;

  LiveLog(Poller& poller, Sink sink, std::string label);
  LiveLog(const LiveLog&) = delete;
  LiveLog& operator=(const LiveLog&) = delete;
  ~LiveLog() { StopFollowing(); }

  // Restarts the elapsed time. The heading is printed only once there is a line to follow it.
  void StartSection(std::string heading);

  // Prints what is appended to the file, for as long as the poller runs.
  void Follow(std::filesystem::path file);
  void StopFollowing();

  // Prints each line of `text` after `mark`. The file's earlier output comes first.
  void Print(std::string_view mark, std::string_view text);

  // Prints all that the file has so far, including an incomplete last line.
  void Flush();

 private:
  void OnTimer();
  void ReadNewOutput();
  void Write(std::string_view mark, std::string_view text);

  Poller& poller_;
  Sink sink_;
  std::string label_;
  std::string heading_;
  RealClock::time_point start_ = RealClock::now();

  Fd timer_;
  std::filesystem::path file_;
  off_t offset_ = 0;
  // The bytes just before `offset_`. They change if the file is truncated, as by `>/dev/stderr`.
  std::string last_bytes_;
  std::string incomplete_line_;
  RealClock::time_point incomplete_since_;
};

}  // namespace whelk::bats
