#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fmt/format.h>

#include <whelk/support/digest.hpp>

namespace whelk {

std::string Digest(std::string_view content) {
  const XXH128_hash_t hash = XXH3_128bits(content.empty() ? "" : content.data(), content.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace whelk
