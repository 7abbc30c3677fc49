#include <new>

#include <whelk/rates/parse/gunzip.hpp>

namespace whelk::rates {

Gunzip::Gunzip() {
  constexpr int kGzipOnly = 16 + MAX_WBITS;
  if (inflateInit2(&stream_, kGzipOnly) != Z_OK) throw std::bad_alloc();
}

Gunzip::~Gunzip() { inflateEnd(&stream_); }

bool Gunzip::Unpack(std::string& packed, std::string& plain) {
  constexpr uInt kMaxOutput = 1U << 16;
  if (!InMember()) packed.erase(0, packed.find_first_not_of('\0'));
  const std::size_t kept = plain.size();
  plain.resize(kept + kMaxOutput);
  stream_.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream_.avail_in = static_cast<uInt>(packed.size());
  stream_.next_out = reinterpret_cast<Bytef*>(&plain[kept]);
  stream_.avail_out = kMaxOutput;

  const int status = inflate(&stream_, Z_NO_FLUSH);
  packed.erase(0, packed.size() - stream_.avail_in);
  plain.resize(plain.size() - stream_.avail_out);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status == Z_STREAM_END) return inflateReset(&stream_) == Z_OK;
  return status == Z_OK || status == Z_BUF_ERROR;
}

}  // namespace whelk::rates
