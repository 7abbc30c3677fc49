#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <whelk/mutation/cache/test_observations.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/packing.hpp>

namespace whelk {
namespace {

// A value may start with the version of its subject, which ends with this character.
constexpr char kEndOfVersion = '|';
// Stands for a statement that had no probe.
constexpr char kNotObserved = '?';

std::string_view VersionIn(std::string_view value) {
  return value.substr(0, value.find(kEndOfVersion) + 1);
}

const IndexedPart& PartAt(const std::vector<IndexedPart>& parts, std::size_t offset) {
  const auto after = std::ranges::upper_bound(parts, offset, {}, &IndexedPart::begin);
  return offset < (after - 1)->end ? *(after - 1) : parts.front();
}

}  // namespace

Observations ObserveOutcome(const TestRun& run, const TreeManifest& manifest) {
  std::vector<std::string> opened;
  // The files that the test created are left out, because their names may be random.
  for (const std::string& name : std::views::keys(run.use.opened)) {
    if (manifest.contains(name)) opened.push_back(name);
  }
  const auto unenforced = std::ranges::count(run.unenforced, '\n');
  return {{"outcome", fmt::format("{} {}", static_cast<int>(run.outcome), unenforced)},
          {"opened", Digest(Pack(opened))}};
}

Observations ObserveCoverage(const ProbedSources& sources, const Trace& trace,
                             ProjectInputs& inputs, std::set<std::string>& functions_run) {
  Observations coverage;
  for (const auto& [path, file] : sources.files()) {
    if (trace.HitsOf(file.first_probe + Probes::kLoaded) == 0) continue;
    const std::vector<IndexedPart>& parts = inputs.PartsOf("./" + path.string());
    IndexedPart whole;
    whole.content.digest = Digest(file.probes.source());
    std::map<const IndexedPart*, std::string> marks;
    for (const auto& [offset, probe] : file.probes.commands()) {
      const IndexedPart& part = parts.empty() ? whole : PartAt(parts, offset);
      const bool ran = trace.HitsOf(file.first_probe + probe) > 0;
      const char mark = ran ? '1' : '0';
      marks[&part] += file.wanted.contains(probe) ? mark : kNotObserved;
      if (ran) functions_run.insert(part.name);
    }
    for (const auto& [part, statements] : marks) {
      if (statements.find_first_not_of(kNotObserved) == std::string::npos) continue;
      coverage[path.string() + ' ' + part->name] =
          part->content.digest + kEndOfVersion + statements;
    }
  }
  return coverage;
}

bool MergeObservations(const Observations& earlier, Observations& now) {
  for (const auto& [subject, before] : earlier) {
    std::string& value = now.try_emplace(subject, before).first->second;
    if (VersionIn(value) != VersionIn(before)) continue;
    if (value.size() != before.size()) return false;
    for (std::size_t at = 0; at < value.size(); ++at) {
      if (value[at] == kNotObserved) value[at] = before[at];
      if (before[at] != kNotObserved && before[at] != value[at]) return false;
    }
  }
  return true;
}

}  // namespace whelk
