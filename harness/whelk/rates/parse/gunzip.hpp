// Unpacks a gzip stream that arrives in pieces.
#pragma once

#include <zlib.h>

#include <string>

namespace whelk::rates {

// zlib's own gzread is not used: it passes over whatever follows the last member, and from 1.3.2
// over a member that is damaged near its start, without an error.
class Gunzip {
 public:
  Gunzip();
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip();

  // Takes bytes from the front of `packed`, and appends at most 64 KiB to `plain`. False if they
  // are damaged. Members may follow each other, and nulls may pad them.
  [[nodiscard]] bool Unpack(std::string& packed, std::string& plain);

  // Whether the stream would be cut short if it ended here.
  bool InMember() const { return stream_.total_in > 0; }

 private:
  z_stream stream_{};
};

}  // namespace whelk::rates
