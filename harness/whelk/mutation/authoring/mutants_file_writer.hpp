// Chooses the mutants file for a new named mutant, and appends the mutant to it.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/config/project.hpp>
#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

// Paths are absolute, or relative to the working directory.
class MutantsFileWriter {
 public:
  // `wanted` is the file to add to. If it is empty, FileFor chooses one.
  MutantsFileWriter(Project project, std::filesystem::path wanted);

  // Returns the existing files among those of whelk.toml and the wanted one. If whelk.toml names
  // none, the *.mutants.toml files in the project root are used.
  std::vector<std::filesystem::path> Files() const;

  // Returns the wanted file, else the file with the most mutants of `source`, else the only file,
  // else a new file.
  std::filesystem::path FileFor(const std::filesystem::path& source) const;

  // Whether a bare `whelk mutate` reads `file`.
  bool IsDefault(const std::filesystem::path& file) const;

  // Throws the Error that Add would, and changes nothing.
  void Check(const NamedMutant& mutant, const std::filesystem::path& file) const;

  // Appends to `file` atomically. Throws an Error for an invalid or duplicate name, or an invalid
  // file.
  void Add(const NamedMutant& mutant, const std::filesystem::path& file) const;

 private:
  std::vector<std::filesystem::path> Matches(const std::vector<std::string>& globs) const;
  std::vector<NamedMutant> MutantsOf(const std::filesystem::path& file) const;
  std::string Extended(const NamedMutant& mutant, const std::filesystem::path& file) const;

  Project project_;
  std::filesystem::path wanted_;
};

}  // namespace whelk
