#include <algorithm>

#include <whelk/coverage/probed_sources.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

// As pairs. A count of 0 stands for a file that was read.
std::string Trace::Pack() const {
  std::vector<std::string> fields;
  for (const auto& [probe, count] : hits) {
    fields.insert(fields.end(), {std::to_string(probe), std::to_string(count)});
  }
  for (const std::size_t file : read) fields.insert(fields.end(), {std::to_string(file), "0"});
  return whelk::Pack(fields);
}

std::optional<Trace> Trace::Unpack(std::string_view packed) {
  const auto fields = whelk::Unpack(packed);
  if (!fields) return std::nullopt;
  Trace trace;
  for (std::size_t at = 0; at + 1 < fields->size(); at += 2) {
    const auto probe = ParseNumber<std::size_t>((*fields)[at]);
    const auto count = ParseNumber<std::size_t>((*fields)[at + 1]);
    if (!probe || !count) return std::nullopt;
    if (*count == 0) trace.read.insert(*probe);
    if (*count > 0) trace.hits[*probe] = *count;
  }
  return trace;
}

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
  digest_ = Digest(Pack({digest_, file, added.probes.Render(added.wanted, "", 0)}));
}

Overlay ProbedSources::Render(const fs::path& folder) const {
  Overlay overlay;
  for (const auto& [path, file] : files_) {
    overlay[path] = file.probes.Render(file.wanted, folder, file.first_probe);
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
  const auto count = [](const auto& counts, const auto& key) {
    const auto found = counts.find(key);
    return found == counts.end() ? 0 : found->second;
  };
  for (const auto& [path, file] : files_) {
    std::size_t explained = count(trace.hits, file.first_probe + Probes::kLoaded);
    // The kernel opens an executable script once before its shell does.
    if (::access((workspace.root() / path).c_str(), X_OK) == 0) {
      explained += count(trace.hits, file.first_probe + Probes::kStarted);
    }
    if (use.unknown || count(use.opened, "./" + path.string()) > explained) {
      trace.read.insert(file.first_probe);
    }
  }
  return trace;
}

}  // namespace whelk
