// Recognises the features of bash that a POSIX shell lacks, to explain a failure under such a
// shell.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace whelk::bats {

// Returns a sentence that says what needs bash and what to use instead, if the failed `code` or the
// shell's `output` shows such a feature. `code` may be empty.
std::optional<std::string> ExplainBashFeature(std::string_view code, std::string_view output);

}  // namespace whelk::bats
