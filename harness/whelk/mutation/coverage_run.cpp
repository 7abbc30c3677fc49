#include <algorithm>

#include <whelk/mutation/coverage_run.hpp>
#include <whelk/mutation/shell_files.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

CoverageRun::CoverageRun(const fs::path& root)
    : manifest_(ScanTree(root)), workspace_(manifest_, root.filename()) {
  RequireProgram("shfmt", "coverage needs it: install shfmt 3.6 or later");
  for (const fs::path& file : FindShellFiles(workspace_.root())) {
    try {
      sources_.Add(file.lexically_relative(workspace_.root()), ReadFile(file), std::nullopt);
    } catch (const Error& error) {
      omissions_ += Indent(error.what(), "");
    }
  }
  workspace_.Prepare(sources_.Render(workspace_.probe_folder()));
}

std::vector<FileCoverage> CoverageRun::Take() {
  Trace trace = sources_.TakeTrace(workspace_, {});
  std::vector<FileCoverage> files;
  for (const auto& [path, file] : sources_.files()) {
    const std::string& source = file.probes.source();
    std::vector<std::size_t> line_ends;
    for (auto at = source.find('\n'); at != std::string::npos; at = source.find('\n', at + 1)) {
      line_ends.push_back(at);
    }
    const auto line_at = [&](std::size_t offset) {
      return 1 + static_cast<std::size_t>(std::ranges::lower_bound(line_ends, offset) -
                                          line_ends.begin());
    };
    FileCoverage& covered = files.emplace_back(FileCoverage{path});
    for (const auto& [offset, probe] : file.probes.commands()) {
      std::size_t& count = covered.lines[line_at(offset)];
      count = std::max(count, trace.hits[file.first_probe + probe]);
    }
    for (const auto& [name, begin, first, end] : file.probes.functions()) {
      std::size_t calls = 0;
      for (std::size_t probe = first; probe < end && calls == 0; ++probe) {
        calls = trace.hits[file.first_probe + probe];
      }
      covered.functions.push_back({name, line_at(begin), calls});
    }
  }
  return files;
}

}  // namespace whelk
