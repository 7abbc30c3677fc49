#include <fcntl.h>
#include <sys/stat.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/bats/end_to_end/live_log.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

constexpr timespec kFollowInterval{.tv_sec = 0, .tv_nsec = 100'000'000};
// A prompt or a row of dots is printed without its newline after this long.
constexpr std::chrono::seconds kIncompleteLineWait{1};
// Printing more at once would delay the test and its timeout.
constexpr off_t kLargestBurst = off_t{1} << 20;
constexpr std::size_t kRememberedBytes = 256;

std::string ReadRange(int file, off_t begin, off_t end) {
  std::string bytes(static_cast<std::size_t>(end - begin), '\0');
  const ssize_t count = ::pread(file, bytes.data(), bytes.size(), begin);
  bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return bytes;
}

// A progress bar redraws its line after each carriage return, so only its last state is kept.
std::string VisibleText(std::string_view line) {
  while (line.ends_with('\r')) line.remove_suffix(1);
  return Printable(WithoutColours(line.substr(line.rfind('\r') + 1)));
}

}  // namespace

LiveLog::LiveLog(Poller& poller, Sink sink, std::string label)
    : poller_(poller), sink_(std::move(sink)), label_(std::move(label)) {}

void LiveLog::StartSection(std::string heading) {
  Flush();
  heading_ = std::move(heading);
  start_ = RealClock::now();
}

void LiveLog::Follow(std::filesystem::path file) {
  file_ = std::move(file);
  timer_ = Fd(::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK));
  const itimerspec once{.it_interval = {}, .it_value = kFollowInterval};
  if (!timer_ || ::timerfd_settime(timer_.get(), 0, &once, nullptr) != 0)
    throw SystemError("cannot create a timer");
  // The timer restarts after the handler, so that a slow terminal cannot keep the poller busy.
  poller_.Watch(timer_.get(), [this, once] {
    OnTimer();
    ::timerfd_settime(timer_.get(), 0, &once, nullptr);
  });
}

void LiveLog::StopFollowing() {
  if (timer_) poller_.Forget(timer_.get());
  timer_.Close();
}

void LiveLog::OnTimer() {
  ReadNewOutput();
  if (RealClock::now() - incomplete_since_ >= kIncompleteLineWait)
    Write(" ", std::exchange(incomplete_line_, {}));
}

void LiveLog::Print(std::string_view mark, std::string_view text) {
  Flush();
  Write(mark, text);
}

void LiveLog::Flush() {
  ReadNewOutput();
  Write(" ", std::exchange(incomplete_line_, {}));
}

void LiveLog::ReadNewOutput() {
  if (file_.empty()) return;
  const Fd file(::open(file_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) return;
  if (status.st_size < offset_ ||
      ReadRange(file.get(), offset_ - std::ssize(last_bytes_), offset_) != last_bytes_) {
    offset_ = 0;
    last_bytes_.clear();
  }
  if (const off_t excess = status.st_size - offset_ - kLargestBurst; excess > 0) {
    Write(" ", fmt::format("{}[whelk left out {} bytes here]", std::exchange(incomplete_line_, {}),
                           excess));
    offset_ += excess;
  }
  const std::string added = ReadRange(file.get(), offset_, status.st_size);
  offset_ += std::ssize(added);
  last_bytes_ += added;
  last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), kRememberedBytes));

  if (incomplete_line_.empty() || Contains(added, "\n")) incomplete_since_ = RealClock::now();
  incomplete_line_ += added;
  const std::size_t complete = incomplete_line_.rfind('\n') + 1;
  Write(" ", std::string_view(incomplete_line_).substr(0, complete));
  incomplete_line_.erase(0, complete);
}

void LiveLog::Write(std::string_view mark, std::string_view text) {
  if (text.empty()) return;
  const auto tenths = (RealClock::now() - start_) / std::chrono::milliseconds(100);
  const std::string prefix =
      fmt::format("[{:<7} {:02}:{:02}.{}]", label_, tenths / 600, tenths / 10 % 60, tenths % 10);
  std::string lines;
  if (!heading_.empty())
    lines = fmt::format("{} == {}\n", prefix, ReplaceAll(std::exchange(heading_, {}), "\n", " "));
  for (const std::string& line : Lines(text))
    lines += fmt::format("{} {} {}\n", prefix, mark, VisibleText(line));
  sink_(lines);
}

}  // namespace whelk::bats
