#include <algorithm>
#include <optional>

#include <whelk/coverage/file_coverage.hpp>

namespace whelk {
namespace {

bool HoldsProbe(const Probes::Function& function, std::size_t probe) {
  return function.first_probe <= probe && probe < function.end_probe;
}

// The offset of the function's first measured command, outside any function that it defines.
std::optional<std::size_t> FirstCommandOf(const Probes::Function& function, const Probes& probes) {
  for (auto at = probes.commands().lower_bound(function.begin); at != probes.commands().end();
       ++at) {
    const std::size_t probe = at->second;
    const bool nested = std::ranges::any_of(probes.functions(), [&](const Probes::Function& other) {
      return other.begin > function.begin && HoldsProbe(other, probe);
    });
    if (HoldsProbe(function, probe) && !nested) return at->first;
  }
  return std::nullopt;
}

}  // namespace

FileCoverage CoverageOf(const std::filesystem::path& name, const ProbedSources::File& file,
                        const Trace& trace) {
  const std::string& source = file.probes.source();
  std::vector<std::size_t> line_ends;
  for (auto at = source.find('\n'); at != std::string::npos; at = source.find('\n', at + 1)) {
    line_ends.push_back(at);
  }
  const auto line_at = [&](std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::lower_bound(line_ends, offset) -
                                        line_ends.begin());
  };
  FileCoverage covered{name};
  for (const auto& [offset, probe] : file.probes.commands()) {
    std::size_t& count = covered.lines[line_at(offset)];
    count = std::max(count, trace.HitsOf(file.first_probe + probe));
  }
  for (const Probes::Function& function : file.probes.functions()) {
    const std::optional<std::size_t> start = FirstCommandOf(function, file.probes);
    if (!start) continue;
    std::size_t calls = 0;
    for (std::size_t probe = function.first_probe; probe < function.end_probe && calls == 0;
         ++probe) {
      calls = trace.HitsOf(file.first_probe + probe);
    }
    covered.functions.push_back({function.name, line_at(*start), calls});
  }
  for (const Branch& branch : BranchesOf(file.probes)) {
    const std::size_t line = line_at(branch.offset);
    if (!covered.lines.contains(line)) continue;
    covered.branches.push_back(
        {line, file.Count(branch.successes, trace), file.Count(branch.failures, trace)});
  }
  std::ranges::stable_sort(covered.branches, {}, &FileCoverage::Branch::line);
  return covered;
}

}  // namespace whelk
