#include <zlib.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/input.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr unsigned kChunkSize = 1U << 16;
constexpr std::size_t kLongestLine = std::size_t{1} << 22;

}  // namespace

Input::Input(const std::filesystem::path& path)
    : name_(Printable(path.string())), file_(gzopen(path.c_str(), "rbe"), gzclose) {
  if (!file_) throw SystemError(name_);
  Fill();
  if (buffer_.starts_with("\xff\xfe") || buffer_.starts_with("\xfe\xff")) {
    throw Fault("this is UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`");
  }
  position_ = buffer_.size() - WithoutBom(buffer_).size();
}

bool Input::Fill() {
  buffer_.erase(0, position_);
  position_ = 0;
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + kChunkSize);
  const int count = gzread(file_.get(), &buffer_[kept], kChunkSize);
  const int cause = errno;
  buffer_.resize(kept + static_cast<std::size_t>(std::max(count, 0)));
  if (count > 0) return true;

  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_OK) return false;
  if (status == Z_ERRNO) throw SystemError(name_, cause);
  throw Fault(fmt::format("the gzip data is {}; fetch the file again",
                          status == Z_BUF_ERROR ? "cut short" : "damaged"));
}

std::optional<Input::Line> Input::NextLine() {
  std::size_t end = buffer_.find('\n', position_);
  while (end == std::string::npos) {
    const std::size_t searched = buffer_.size() - position_;
    if (searched > kLongestLine) {
      ++line_;
      throw Fault("the line is longer than 4 MiB, so this is no capture");
    }
    if (!Fill()) break;
    end = buffer_.find('\n', searched);
  }
  if (position_ == buffer_.size()) return std::nullopt;

  if (std::exchange(at_line_start_, true)) ++line_;
  const bool ended = end != std::string::npos;
  std::string_view text = std::string_view(buffer_).substr(position_, end - position_);
  position_ = ended ? end + 1 : buffer_.size();
  if (text.ends_with('\r')) text.remove_suffix(1);
  return Line{text, ended};
}

bool Input::StartsAnObject() {
  while (!AtEnd() && (Peek() == ' ' || Peek() == '\t' || Peek() == '\r' || Peek() == '\n'))
    Advance();
  return !AtEnd() && Peek() == '{';
}

Error Input::Fault(std::string_view what) const {
  return Error(fmt::format("{}:{}: {}", name_, std::max<std::size_t>(line_, 1), what));
}

}  // namespace whelk::rates
