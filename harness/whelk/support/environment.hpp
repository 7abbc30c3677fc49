// The environment variables of a process.
#pragma once

#include <functional>
#include <map>
#include <string>

namespace whelk {

using Environment = std::map<std::string, std::string, std::less<>>;

}  // namespace whelk
