// Decompresses a gzip stream that arrives in pieces.
#pragma once

#include <zlib.h>

#include <string>

namespace whelk::rates {

// zlib's gzread is not used, because it silently ignores data after the last member and, since zlib
// 1.3.2, a member that is damaged near its start.
class Gunzip {
 public:
  Gunzip();
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip();

  // Consumes bytes from the front of `packed`, and appends at most 64 KiB to `plain`. Returns false
  // if the data is damaged. Concatenated members and NUL padding are accepted.
  [[nodiscard]] bool Unpack(std::string& packed, std::string& plain);

  // Whether the stream would be truncated if it ended here.
  bool InMember() const { return stream_.total_in > 0; }

 private:
  z_stream stream_{};
};

}  // namespace whelk::rates
