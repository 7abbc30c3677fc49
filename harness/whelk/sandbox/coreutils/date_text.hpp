// Rewrites the argument of `date -d`, such as "yesterday", so that it counts from the virtual time.
#pragma once

#include <functional>
#include <string>

namespace whelk {

// Formats the virtual time with a `date` format, in `zone`. An empty `zone` means the caller's.
using NowFormatter = std::function<std::string(const std::string& format, const std::string& zone)>;

// Returns a date text that does not depend on the real time, and means what `text` means at the
// virtual time. Invalid text stays invalid.
std::string AnchorDate(const std::string& text, const NowFormatter& print);

}  // namespace whelk
