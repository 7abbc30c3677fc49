#include <map>
#include <set>

#include <fmt/format.h>

#include <whelk/config/toml_table.hpp>
#include <whelk/mutation/select/mutants_file.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

std::optional<std::string> CheckName(const std::string& name) {
  if (Trim(name).empty()) return "is empty";
  if (Printable(name) == name && !Contains(name, "\n")) return std::nullopt;
  return "must be one line, with no control characters";
}

// Returns the value of a key that holds a name. The result is empty only if the key is absent.
std::string NameAt(const TomlTable& table, std::string_view key,
                   decltype(CheckName) check = CheckName) {
  const std::optional<std::string> name = table.String(key);
  if (!name) return {};
  if (const auto problem = check(*name)) throw table.KeyError(key, *problem);
  return *name;
}

fs::path FileInProject(const TomlTable& table, const fs::path& root) {
  const std::string file = NameAt(table, "file");
  std::error_code error;
  fs::path real = fs::weakly_canonical(root / file, error);
  // After a directory that does not exist, ".." is resolved textually, and the result may contain a
  // symlink.
  if (!error) real = fs::weakly_canonical(real, error);
  if (error) throw table.KeyError("file", "cannot be resolved: " + error.message());
  if (!IsWithin(real, root)) {
    throw table.KeyError("file", fmt::format("is outside the project: {} leads to {}, not into {}",
                                             file, real.string(), root.string()));
  }
  return real.lexically_relative(root);
}

NamedMutant ReadMutant(const TomlTable& table, const fs::path& root) {
  table.AllowOnly({"name", "why", "file", "function", "find", "replace", "killed_by"});
  table.Require({"name", "file", "find", "replace", "killed_by"});
  NamedMutant mutant;
  mutant.name = NameAt(table, "name", CheckMutantName);
  mutant.why = table.String("why").value_or("");
  mutant.file = FileInProject(table, root);
  mutant.function = NameAt(table, "function");
  mutant.find = *table.String("find");
  mutant.replace = *table.String("replace");
  mutant.killed_by = *table.Strings("killed_by");
  mutant.origin = table.Where();
  if (mutant.find.empty()) throw table.KeyError("find", "is empty; give the text to replace");
  return mutant;
}

}  // namespace

std::optional<std::string> CheckMutantName(const std::string& name) {
  if (FileOfChange(name)) return "is the id of a generated mutant; choose a name";
  return CheckName(name);
}

std::vector<NamedMutant> ReadMutants(std::span<const fs::path> files, const fs::path& root) {
  std::vector<NamedMutant> mutants;
  std::map<std::string, std::string> declared;
  std::set<fs::path> read;
  for (const fs::path& file : files) {
    std::error_code unresolved;
    const fs::path real = fs::canonical(file, unresolved);
    if (!unresolved && !read.insert(real).second) continue;
    const TomlTable document = TomlTable::Read(file);
    document.AllowOnly({"mutant"});
    for (const TomlTable& table : document.Tables("mutant")) {
      mutants.push_back(ReadMutant(table, root));
      const auto [first, fresh] = declared.emplace(mutants.back().name, table.Where("name"));
      if (fresh) continue;
      throw Error(fmt::format("{}: duplicate name `{}`, first used at {}; rename one of them",
                              table.Where("name"), first->first, first->second));
    }
  }
  if (mutants.empty()) {
    throw Error(fmt::format("{}:1: no mutants; each begins with a [[mutant]] line",
                            files.front().string()));
  }
  return mutants;
}

}  // namespace whelk
