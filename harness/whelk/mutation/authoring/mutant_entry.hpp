// Words a named mutant as a person would write it.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

// Whether a mutants file can hold `text`.
bool IsUtf8(std::string_view text);

// Its [[mutant]] table, in whole lines.
std::string FormatEntry(const NamedMutant& mutant);

}  // namespace whelk
