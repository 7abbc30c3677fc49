// Hashes of content. They detect accidental changes, and are not cryptographic.
#pragma once

#include <string>
#include <string_view>

namespace whelk {

// Returns 32 hexadecimal digits, which are the same on every machine and in every release.
std::string Digest(std::string_view content);

}  // namespace whelk
