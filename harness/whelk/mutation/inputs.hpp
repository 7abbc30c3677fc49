// Fingerprints of what the result of a test can depend on.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include <whelk/process/command.hpp>
#include <whelk/project/tree_manifest.hpp>

namespace whelk {

// Any thread may use it.
class Inputs {
 public:
  // `outputs` are whelk's own reports, on which nothing depends unless it opens them.
  Inputs(const TreeManifest& manifest, std::set<std::filesystem::path> outputs)
      : manifest_(manifest), outputs_(std::move(outputs)) {}

  // Of what any test may depend on without opening a file of the project: the names and modes of
  // those files, whelk itself, the programs on PATH, the locale, and `outside`, which are files or
  // whole trees. Nothing if that is too much to look through.
  std::optional<std::string> Surroundings(const std::set<std::filesystem::path>& outside) const;

  // Of a file's bytes, and of the variables and outside files that it names.
  std::string OfFile(const std::filesystem::path& file);

  // The same for an entry of the manifest. Of a folder in .git, the names in it. Else empty.
  std::string OfEntry(const std::string& name);

  // Whether the project's file has been saved again since the tree was scanned.
  bool WasEdited(const std::string& name) const;

 private:
  std::string Layout() const;

  const TreeManifest& manifest_;
  std::set<std::filesystem::path> outputs_;
  Environment environment_ = CurrentEnvironment();
  std::mutex mutex_;
  std::map<std::filesystem::path, std::string> known_;
};

}  // namespace whelk
