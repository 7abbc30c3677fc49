// Recognises a script that starts a GoogleTest program, by reading the script and not running it.
#pragma once

#include <filesystem>
#include <string_view>

namespace whelk {

// A script with this comment is always taken for a wrapper.
inline constexpr std::string_view kWrapperComment = "# GoogleTest wrapper";

bool IsCompiledProgram(const std::filesystem::path& file);

// Whether the script has kWrapperComment, or else passes its arguments on and either mentions
// GoogleTest or names a GoogleTest program. `script` must be absolute.
bool WrapsGoogleTest(const std::filesystem::path& script);

}  // namespace whelk
