// Ties the text of a `date -d` to the virtual present.
#pragma once

#include <functional>
#include <string>

namespace whelk {

// Prints the present by a format of `date`, in `zone` or, if that is empty, in the caller's.
using NowFormatter = std::function<std::string(const std::string& format, const std::string& zone)>;

// Text that means at any time what `text` means at the present. Nonsense stays nonsense.
std::string AnchorDate(const std::string& text, const NowFormatter& print);

}  // namespace whelk
