#include <fcntl.h>
#include <sys/ioctl.h>

#include <fmt/format.h>

#include <whelk/process/output_capture.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

OutputCapture::OutputCapture(Poller& poller, std::size_t limit) : poller_(poller), limit_(limit) {
  if (!pipe_.Open()) throw SystemError("cannot create a pipe");
  ::fcntl(read_end(), F_SETFL, O_NONBLOCK);
  poller_.Watch(read_end(), [this] { ReadOnce(); });
}

OutputCapture::~OutputCapture() { poller_.Forget(read_end()); }

ssize_t OutputCapture::ReadOnce() {
  const ssize_t count = ReadSome(read_end(), text_);
  if (on_line_ && count > 0 &&
      text_.find('\n', text_.size() - static_cast<std::size_t>(count)) != std::string::npos) {
    MarkOmission();
    std::vector<std::string> lines = Split(text_, '\n');
    text_ = std::move(lines.back());
    lines.pop_back();
    for (std::string& line : lines) on_line_(std::move(line));
  }
  if (text_.size() > limit_) {
    // Trim to well below the limit, so that the tail is not moved again after every read.
    const std::size_t excess = text_.size() - (limit_ * 3 / 4);
    text_.erase(limit_ / 2, excess);
    dropped_ += excess;
  }
  return count;
}

void OutputCapture::Drain() {
  int pending = 0;  // Read only the pending bytes, because a writer may never stop.
  ::ioctl(read_end(), FIONREAD, &pending);
  for (ssize_t left = pending, count = 1; left > 0 && count > 0; left -= count) count = ReadOnce();
}

void OutputCapture::MarkOmission() {
  if (dropped_ > 0) {
    text_.insert(limit_ / 2, fmt::format("\n[whelk left out {} bytes here]\n", dropped_));
  }
  dropped_ = 0;
}

std::string OutputCapture::Take() {
  Drain();
  MarkOmission();
  return std::exchange(text_, {});
}

}  // namespace whelk
