#include <fmt/format.h>

#include <whelk/mutation/authoring/generated_mutant_lookup.hpp>
#include <whelk/mutation/mutation_events.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>

namespace whelk {
namespace fs = std::filesystem;

SourceEdit FindGeneratedEdit(const std::string& id, const fs::path& root) {
  const std::optional<fs::path> file = FileOfChange(id);
  if (!file) {
    throw Error(
        fmt::format("`{}` is not the id of a generated mutant; `whelk mutate --generate "
                    "SOURCE --list` prints them, as FILE:OPERATOR:HASH",
                    id));
  }
  const fs::path path = fs::weakly_canonical(root / *file);
  if (!IsWithin(path, root) || !fs::is_regular_file(path)) {
    throw Error(fmt::format("there is no file {} in {}; run whelk where the mutant was generated",
                            file->string(), root.string()));
  }
  const std::string source = ReadFile(path);
  for (const Change& change : ListChanges(source, *file, /*with_opt_in=*/true)) {
    if (change.id != id) continue;
    const Edit edit{change.begin, change.end, change.replacement};
    return {path.lexically_relative(root), source, edit.ApplyTo(source)};
  }
  throw Error(fmt::format(
      "{} has no mutant `{}` at present; `whelk mutate --generate {} --list` prints "
      "its current mutants",
      file->string(), id, ShellQuote(path.lexically_proximate(fs::current_path()).string())));
}

}  // namespace whelk
