// Words a named mutant as a person would write it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/mutation/killers.hpp>
#include <whelk/mutation/mutants_file.hpp>

namespace whelk {

// Whether a mutants file can hold `text`.
bool IsUtf8(std::string_view text);

// Its [[mutant]] table, in whole lines.
std::string FormatEntry(const NamedMutant& mutant);

// For each killer, without repeats, its shortest name that stands for no other test but its own
// instances, and for none that fails unmutated.
std::vector<std::string> KillerNames(const Killers& found);

}  // namespace whelk
