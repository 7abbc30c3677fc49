// Inserts coverage probes into several sources, and reads which probes a run executed.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/project/workspace.hpp>
#include <whelk/syntax/probes.hpp>
#include <whelk/syntax/triggers/triggers.hpp>

namespace whelk {

// The probes that one run executed. Probes are numbered across all files, and a file is identified
// by the number of its first probe.
struct Trace {
  // How often each probe ran. Probes that did not run are absent.
  std::map<std::size_t, std::size_t> hits{};
  // The files that were opened more often than they were run, and so may have been read as text.
  std::set<std::size_t> read{};
  // The watches whose condition held at least once.
  std::set<std::size_t> held{};

  std::size_t HitsOf(std::size_t probe) const { return hits.contains(probe) ? hits.at(probe) : 0; }
};

class ProbedSources {
 public:
  struct File {
    Probes probes;
    std::size_t first_probe;
    // The probes to insert, numbered within this file.
    std::set<std::size_t> wanted{};
    // The watches to insert, each with its number across all files.
    std::map<ProbeWatch, std::size_t> watches{};

    std::size_t Count(const ProbeCount& count, const Trace& trace) const;
    bool AnyHeld(const std::vector<ProbeWatch>& some, const Trace& trace) const;
  };

  // Adds a file with probes for the statements at these offsets, or for all statements if none are
  // given.
  void Add(const std::filesystem::path& file, const std::string& source,
           const std::optional<std::vector<std::size_t>>& statements);

  // Adds the probes and watches that observe `trigger` to a file that has been added.
  void Observe(const std::filesystem::path& file, const Trigger& trigger);

  const std::map<std::filesystem::path, File>& files() const { return files_; }

  // Returns the files with probes that record their executions in `directory`.
  Overlay Render(const std::filesystem::path& directory) const;

  // Reads what the probes recorded in `workspace`, and clears the record.
  Trace TakeTrace(const Workspace& workspace, const TreeUse& use) const;

 private:
  std::map<std::filesystem::path, File> files_;
  std::size_t probes_ = 0;
  std::size_t watches_ = 0;
};

}  // namespace whelk
