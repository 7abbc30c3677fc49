// Fingerprints of content. They guard against accident, not against forgery.
#pragma once

#include <string>
#include <string_view>

namespace whelk {

// 32 hexadecimal digits, the same on every machine and in every release.
std::string Digest(std::string_view content);

}  // namespace whelk
