// Fingerprints of the project's files, as far as one run of a test can have depended on them.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>

#include <whelk/process/command.hpp>
#include <whelk/project/directory_watch.hpp>
#include <whelk/project/tree_manifest.hpp>

namespace whelk {

// The kernel reports which files a test opened, but not which it only examined with stat(2), or
// found to be missing. To examine a file, a test needs its name. So a file also counts if the test
// listed its directory, or if every word of its name occurs in the files that the test opened.
//
// Several threads may use one object at once.
class ProjectInputs {
 public:
  // `reports` are whelk's own reports, which count only for a test that opens them.
  ProjectInputs(std::filesystem::path root, const TreeManifest& manifest,
                std::set<std::filesystem::path> reports);

  // A digest of the files that count for a run, which executed `program` if there is one. Returns
  // nothing if one of them was edited after the scan, because a copy may hold either version.
  std::optional<std::string> DigestOf(const TreeUse& use,
                                      const std::optional<std::filesystem::path>& program);

 private:
  // What is known from reading one file.
  struct Content {
    // Covers the bytes, and the variables and outside files that they name.
    std::string digest{};
    // Only those that occur in the name of some project file.
    std::set<std::string> words{};
    bool reads_times = false;
  };

  std::string Fingerprint(const TreeUse& use, const std::optional<std::filesystem::path>& program);
  std::set<std::string> VisibleEntries(const TreeUse& use,
                                       const std::set<std::string>& words) const;
  std::string Describe(const std::string& name, bool with_time);
  const Content& Read(const std::filesystem::path& file);
  const TreeEntry* CopiedFile(const std::string& name) const;
  bool HoldsOnlyReports(const std::string& name) const;
  bool WasEdited(const std::string& name) const;

  std::filesystem::path root_;
  const TreeManifest& manifest_;
  std::set<std::filesystem::path> reports_;
  Environment environment_ = CurrentEnvironment();
  std::unordered_set<std::string> words_in_names_;

  std::mutex mutex_;
  std::map<std::filesystem::path, Content> contents_;
  // By the names that were opened, and the program. An empty fingerprint marks an edited file.
  std::map<std::string, std::string> fingerprints_;
};

}  // namespace whelk
