// Path patterns.
#pragma once

#include <string_view>

namespace whelk {

// Whether a relative path matches. `*`, `?` and `[...]` work within one name, as in the shell but
// for also matching a leading dot. A `**` between slashes stands for any number of names.
bool GlobMatches(std::string_view glob, std::string_view path);

}  // namespace whelk
