// Derives the `find` and `replace` texts of a named mutant from an edited file.
#pragma once

#include <whelk/mutation/diff/diff.hpp>
#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

struct DerivedMutant {
  // Only `file`, `function`, `find` and `replace` are set.
  NamedMutant named{};
  // The mutant as `whelk mutate` will place it in the original file.
  Mutant mutant{};
};

// Returns a short mutant that makes exactly this edit. Throws an Error if there is no such mutant,
// or if the mutant would be invalid.
DerivedMutant MutantFromEdit(const SourceEdit& source_edit);

}  // namespace whelk
