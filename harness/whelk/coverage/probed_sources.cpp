#include <algorithm>

#include <whelk/coverage/probed_sources.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

void ProbedSources::Add(const fs::path& file, const std::string& source,
                        const std::optional<std::vector<std::size_t>>& statements) {
  File& added = files_.emplace(file, File{Probes(source, file), probes_}).first->second;
  probes_ += added.probes.size();
  if (statements) {
    for (const std::size_t statement : *statements)
      added.wanted.insert(added.probes.For(statement));
  } else {
    for (std::size_t probe = 0; probe < added.probes.size(); ++probe) added.wanted.insert(probe);
  }
}

Overlay ProbedSources::Render(const fs::path& directory) const {
  Overlay overlay;
  for (const auto& [path, file] : files_) {
    overlay[path] = file.probes.Render(file.wanted, directory, file.first_probe);
  }
  return overlay;
}

Trace ProbedSources::TakeTrace(const Workspace& workspace, const TreeUse& use) const {
  Trace trace;
  for (const auto& mark : fs::directory_iterator(workspace.probe_directory())) {
    std::error_code odd;
    const auto probe = ParseNumber<std::size_t>(mark.path().filename().native());
    // If a test has mocked `command`, the probe's file exists but is empty.
    if (probe) trace.hits[*probe] = std::max<std::size_t>(mark.file_size(odd), 1);
    RemoveTree(mark);
  }
  for (const auto& [path, file] : files_) {
    std::size_t explained = trace.HitsOf(file.first_probe + Probes::kLoaded);
    // The kernel opens an executable script once before its shell does.
    if (::access((workspace.root() / path).c_str(), X_OK) == 0) {
      explained += trace.HitsOf(file.first_probe + Probes::kStarted);
    }
    const auto opens = use.opened.find("./" + path.string());
    if (use.unknown || (opens != use.opened.end() && opens->second > explained)) {
      trace.read.insert(file.first_probe);
    }
  }
  return trace;
}

}  // namespace whelk
