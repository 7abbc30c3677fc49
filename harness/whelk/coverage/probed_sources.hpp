// Several of the project's files with coverage probes, and what a run of them shows.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/project/workspace.hpp>
#include <whelk/syntax/probes.hpp>

namespace whelk {

// Probes are numbered through all the files. A file is known by the number of its first.
struct Trace {
  // How often each probe ran, if at all.
  std::map<std::size_t, std::size_t> hits{};
  // The files that were opened more often than they were run, so perhaps read as text.
  std::set<std::size_t> read{};

  std::size_t HitsOf(std::size_t probe) const { return hits.contains(probe) ? hits.at(probe) : 0; }

  std::string Pack() const;
  static std::optional<Trace> Unpack(std::string_view packed);
};

class ProbedSources {
 public:
  struct File {
    Probes probes;
    std::size_t first_probe;
    // Within `probes`.
    std::set<std::size_t> wanted{};
  };

  // Asks for the probes that show whether these statements start, or with none, for all.
  void Add(const std::filesystem::path& file, const std::string& source,
           const std::optional<std::vector<std::size_t>>& statements);

  const std::map<std::filesystem::path, File>& files() const { return files_; }

  // Differs if a text or a probe does.
  const std::string& digest() const { return digest_; }

  // The files, with probes that leave their marks in `folder`.
  Overlay Render(const std::filesystem::path& folder) const;

  // Reads the marks of a run in `workspace`, and clears them.
  Trace TakeTrace(const Workspace& workspace, const TreeUse& use) const;

 private:
  std::map<std::filesystem::path, File> files_;
  std::size_t probes_ = 0;
  std::string digest_;
};

}  // namespace whelk
