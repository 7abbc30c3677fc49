// Turns a broken file into the `find` and `replace` of a named mutant.
#pragma once

#include <whelk/mutation/diff/diff.hpp>
#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

struct Anchored {
  // With only `file`, `function`, `find` and `replace`.
  NamedMutant named{};
  // As `whelk mutate` will place it in the unbroken file.
  Mutant mutant{};
};

// The mutant that makes exactly `breakage.broken` of `breakage.source`, from few lines. Throws an
// Error if there is none, or if it would be invalid.
Anchored Anchor(const SourceEdit& source_edit);

}  // namespace whelk
