// Streams a file or pipe once, unpacking gzip and dropping a byte-order mark.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <whelk/support/error.hpp>
#include <whelk/support/fd.hpp>

namespace whelk::rates {

class Gunzip;

// Every member throws an Error if the bytes cannot be had.
class Input {
 public:
  struct Line {
    // Without its LF or CRLF. Valid until the next read.
    std::string_view text;
    bool ended = true;
  };

  explicit Input(const std::filesystem::path& path);
  ~Input();

  std::optional<Line> NextLine();

  // Skips white space, and says whether the next byte opens a JSON object.
  bool StartsAnObject();

  // For reading by the byte: Peek and Advance need AtEnd to have said no.
  bool AtEnd() { return position_ == buffer_.size() && !Fill(); }
  char Peek() const { return buffer_[position_]; }
  void Advance() {
    if (at_line_start_) ++line_;
    at_line_start_ = buffer_[position_++] == '\n';
  }

  // "FILE:LINE: `what`", at the line that was last read.
  Error Fault(std::string_view what) const;

 private:
  // Drops what has been read and appends more. False at the end.
  bool Fill();
  // Fills until `size` bytes wait, or to the end.
  void FillTo(std::size_t size);
  // Appends more of the file as it is stored. False at the end.
  bool Read(std::string& into);

  std::string name_;
  Fd file_;
  std::unique_ptr<Gunzip> gunzip_;  // null for a plain file
  std::string packed_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_ = 0;
  bool at_line_start_ = true;
};

}  // namespace whelk::rates
