// Computes the call stack of a POSIX shell from the marks that its translated code has set.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/exec/stack/call_stack.hpp>
#include <whelk/bats/parse/test_file.hpp>

namespace whelk::bats {

inline constexpr std::size_t kMarkFields = 7;

// `fields` are those that bats__send_stack sends, and `values` those of the last false comparison.
// `scripts` has the file of each script number. The first is null in the suite's hooks.
CallStack StackFromMarks(std::span<const std::string> fields, std::vector<std::string> values,
                         std::span<const TestFile* const> scripts);

// Returns the line of the statement that `mark` names in `file`, or 0.
std::size_t LineOfMark(const std::string& mark, const TestFile& file);

}  // namespace whelk::bats
