// Lists of byte strings as one string, for whelk's own pipes and cache.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

// Each field as SIZE:BYTES. Fields may be packed lists themselves.
std::string Pack(const std::vector<std::string>& fields);

// Nothing if `packed` is cut short or was never packed.
std::optional<std::vector<std::string>> Unpack(std::string_view packed);

}  // namespace whelk
