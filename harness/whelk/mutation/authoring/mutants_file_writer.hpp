// A project's mutants files, as a place to put one more mutant.
#pragma once

#include <filesystem>
#include <vector>

#include <whelk/config/project.hpp>
#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

// Its paths are absolute, or from the working directory.
class MutantsFileWriter {
 public:
  // `wanted` is the file to add to, or empty to let the shelf choose.
  MutantsFileWriter(Project project, std::filesystem::path wanted);

  // Those that exist, of whelk.toml's and the wanted one. If whelk.toml names none, the
  // *.mutants.toml in the root stand in for them.
  std::vector<std::filesystem::path> Files() const;

  // The wanted file, else the one with most mutants of `source`, else the only one, else a new one.
  std::filesystem::path FileFor(const std::filesystem::path& source) const;

  // Whether a bare `whelk mutate` reads `file`.
  bool IsDefault(const std::filesystem::path& file) const;

  // Throws the Error that Add would, and changes nothing.
  void Check(const NamedMutant& mutant, const std::filesystem::path& file) const;

  // Appends to `file` atomically. Throws an Error for a bad or used name, or a bad file.
  void Add(const NamedMutant& mutant, const std::filesystem::path& file) const;

 private:
  std::vector<std::filesystem::path> Matches(const std::vector<std::string>& globs) const;
  std::vector<NamedMutant> MutantsOf(const std::filesystem::path& file) const;
  std::string Extended(const NamedMutant& mutant, const std::filesystem::path& file) const;

  Project project_;
  std::filesystem::path wanted_;
};

}  // namespace whelk
