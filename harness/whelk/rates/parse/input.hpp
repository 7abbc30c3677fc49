// Reads a file or pipe once, by line or by byte. Decompresses gzip and skips a byte-order mark.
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

// Every member function throws an Error if the input cannot be read.
class Input {
 public:
  struct Line {
    // The line without its LF or CRLF. The view is valid until the next read.
    std::string_view text;
    bool ended = true;
  };

  explicit Input(const std::filesystem::path& path);
  ~Input();

  std::optional<Line> NextLine();

  // Skips white space, and returns whether the next byte opens a JSON object.
  bool StartsAnObject();

  // These read byte by byte. Call Peek and Advance only after AtEnd has returned false.
  bool AtEnd() { return position_ == buffer_.size() && !Fill(); }
  char Peek() const { return buffer_[position_]; }
  void Advance() {
    if (at_line_start_) ++line_;
    at_line_start_ = buffer_[position_++] == '\n';
  }

  // Returns an Error with the message "FILE:LINE: `what`", for the line that was read last.
  Error ErrorAtLine(std::string_view what) const;

 private:
  // Discards the consumed bytes and appends more. Returns false at the end of the input.
  bool Fill();
  // Fills the buffer until it holds `size` bytes or the input ends.
  void FillTo(std::size_t size);
  // Appends more of the file's bytes without decompressing them. Returns false at the end.
  bool Read(std::string& into);

  std::string name_;
  Fd file_;
  std::unique_ptr<Gunzip> gunzip_;  // Null for an uncompressed file.
  std::string packed_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::size_t line_ = 0;
  bool at_line_start_ = true;
};

}  // namespace whelk::rates
