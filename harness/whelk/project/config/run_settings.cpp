#include <cmath>

#include <whelk/config/run_settings.hpp>
#include <whelk/config/toml_table.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

RunSettings RunSettings::Current() {
  std::error_code removed;
  const fs::path directory = fs::current_path(removed);
  const std::optional<fs::path> root = FindProject(directory);
  if (removed || !root) return {};
  const fs::path file = (*root / kProjectFile).lexically_proximate(directory);
  // A file without the table is not parsed, so even a syntax error in it does not stop the tests.
  // Without its null bytes, the table of a UTF-16 file is found too, and that file is then refused.
  const Regex table_start(R"(\[\s*run\s*\]|^\s*run\s*[.=])");
  const std::string text = ReadExcerpt(file, std::size_t{16} << 20);
  if (!table_start.Finds(ReplaceAll(WithoutBom(text), {"\0", 1}, ""))) return {};
  const std::optional<TomlTable> table = TomlTable::Read(file).Table("run");
  if (!table) return {};

  table->AllowOnly({"tests", "recursive", "jobs", "shells", "nounset", "prelude", "virtual_time",
                    "strict", "live", "keep_processes", "on_failure"});
  const auto is_on = [&](std::string_view key) { return table->Boolean(key).value_or(false); };
  RunSettings settings{.root = *root,
                       .tests = {table->Strings("tests").value_or(std::vector<std::string>{}),
                                 table->Where("tests")},
                       .shells = table->Strings("shells").value_or(std::vector<std::string>{}),
                       .on_failure = table->String("on_failure").value_or(""),
                       .recursive = is_on("recursive"),
                       .nounset = is_on("nounset"),
                       .virtual_time = is_on("virtual_time"),
                       .strict = is_on("strict"),
                       .live = is_on("live"),
                       .keep_processes = is_on("keep_processes")};
  if (const std::optional<double> jobs = table->Number("jobs")) {
    const bool valid = *jobs >= 1 && *jobs <= 100'000 && *jobs == std::floor(*jobs);
    if (!valid) throw table->KeyError("jobs", "must be a whole number from 1 to 100000");
    settings.jobs = static_cast<std::size_t>(*jobs);
  }
  if (const std::optional<std::string> prelude = table->String("prelude")) {
    settings.prelude = (*root / *prelude).lexically_normal();
    if (!fs::is_regular_file(settings.prelude)) {
      throw table->KeyError("prelude",
                            "must name a file, but there is none at " + settings.prelude.string());
    }
  }
  return settings;
}

}  // namespace whelk
