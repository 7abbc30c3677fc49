#include "report_files.hpp"

#include <fmt/core.h>

#include <whelk/support/error.hpp>

namespace whelk {
namespace fs = std::filesystem;

void CheckReports(const std::vector<std::string>& reports, std::vector<fs::path> inputs) {
  for (const std::string& report : reports) {
    if (fs::is_directory(report)) throw Error(report + " is a folder; name a file for the report");
    if (report.empty() || fs::is_other(report)) continue;
    const fs::path real = fs::weakly_canonical(fs::absolute(report));
    for (const fs::path& path : inputs) {
      if (fs::is_other(path) || fs::weakly_canonical(fs::absolute(path)) != real) continue;
      throw Error(fmt::format("a report would overwrite {}; name another file", report));
    }
    inputs.push_back(real);
  }
}

}  // namespace whelk
