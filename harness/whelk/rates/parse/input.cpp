#include <fcntl.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/rates/parse/gunzip.hpp>
#include <whelk/rates/parse/input.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

constexpr std::size_t kLongestMark = 3;
constexpr std::size_t kLongestLine = std::size_t{1} << 22;

}  // namespace

Input::Input(const std::filesystem::path& path)
    : name_(Printable(path.string())), file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!file_) throw SystemError(name_);
  FillTo(kLongestMark);
  if (buffer_.starts_with("\x1f\x8b")) {
    gunzip_ = std::make_unique<Gunzip>();
    packed_.swap(buffer_);
    FillTo(kLongestMark);
  }
  if (IsUtf16(buffer_)) {
    throw ErrorAtLine("this is UTF-16; convert it with `iconv -f UTF-16 -t UTF-8`");
  }
  position_ = buffer_.size() - WithoutBom(buffer_).size();
}

Input::~Input() = default;

bool Input::Read(std::string& into) {
  if (!file_) return false;
  const ssize_t count = ReadSome(file_.get(), into);
  if (count < 0) throw SystemError(name_);
  if (count == 0) file_.Close();
  return count > 0;
}

bool Input::Fill() {
  buffer_.erase(0, position_);
  position_ = 0;
  if (!gunzip_) return Read(buffer_);

  const std::size_t kept = buffer_.size();
  do {
    if (!gunzip_->Unpack(packed_, buffer_)) {
      throw ErrorAtLine("the gzip data is damaged; fetch the file again");
    }
    if (buffer_.size() > kept) return true;
  } while (!packed_.empty() || Read(packed_));
  if (gunzip_->InMember()) throw ErrorAtLine("the gzip data is cut short; fetch the file again");
  return false;
}

void Input::FillTo(std::size_t size) {
  while (buffer_.size() < size && Fill()) {
  }
}

std::optional<Input::Line> Input::NextLine() {
  std::size_t end = buffer_.find('\n', position_);
  while (end == std::string::npos) {
    const std::size_t searched = buffer_.size() - position_;
    if (searched > kLongestLine) {
      ++line_;
      throw ErrorAtLine("the line is longer than 4 MiB, so this file is not a capture");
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

Error Input::ErrorAtLine(std::string_view what) const {
  return Error(fmt::format("{}:{}: {}", name_, std::max<std::size_t>(line_, 1), what));
}

}  // namespace whelk::rates
