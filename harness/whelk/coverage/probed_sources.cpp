#include <algorithm>

#include <whelk/coverage/probed_sources.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

std::size_t ProbedSources::File::Count(const ProbeCount& count, const Trace& trace) const {
  const std::size_t runs = trace.HitsOf(first_probe + count.probe);
  return count.less ? runs - std::min(runs, trace.HitsOf(first_probe + *count.less)) : runs;
}

bool ProbedSources::File::AnyHeld(const std::vector<ProbeWatch>& some, const Trace& trace) const {
  return std::ranges::any_of(
      some, [&](const ProbeWatch& watch) { return trace.held.contains(watches.at(watch)); });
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
}

void ProbedSources::Observe(const fs::path& file, const Trigger& trigger) {
  File& probed = files_.at(file);
  if (const std::optional<ProbeCount>& count = trigger.count) {
    probed.wanted.insert({count->probe, count->less.value_or(count->probe)});
  }
  for (const std::vector<ProbeWatch>* watches : {&trigger.events, &trigger.doubts}) {
    for (const ProbeWatch& watch : *watches) {
      probed.wanted.insert(watch.probe);
      if (probed.watches.try_emplace(watch, watches_).second) ++watches_;
    }
  }
}

Overlay ProbedSources::Render(const fs::path& directory) const {
  Overlay overlay;
  for (const auto& [path, file] : files_) {
    overlay[path] = file.probes.Render(file.wanted, directory, file.first_probe, file.watches);
  }
  return overlay;
}

Trace ProbedSources::TakeTrace(const Workspace& workspace, const TreeUse& use) const {
  Trace trace;
  for (const auto& mark : fs::directory_iterator(workspace.probe_directory())) {
    std::error_code unreadable;
    const std::string name = mark.path().filename();
    const auto probe = ParseNumber<std::size_t>(name);
    const auto watch = ParseNumber<std::size_t>(name.substr(1));
    if (watch && name.starts_with(Probes::kWatchPrefix)) trace.held.insert(*watch);
    // If a test has mocked `command`, the probe's file exists but is empty.
    if (probe) trace.hits[*probe] = std::max<std::size_t>(mark.file_size(unreadable), 1);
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
