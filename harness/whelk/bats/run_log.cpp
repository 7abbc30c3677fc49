#include <set>

#include <fmt/chrono.h>

#include <whelk/bats/run_log.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

std::string KeyOf(const SelectedFile& selected, const Test& test) {
  return selected.file->path().string() + '\t' + test.name + selected.title_suffix;
}

// A log is named after the second in which it was written. Further logs of that second end in -1,
// -2 and so on.
fs::path LatestLog(const fs::path& directory) {
  const auto age = [](const fs::path& log) {
    const std::string stem = log.stem();
    const std::size_t end = std::min(stem.find("UTC-"), stem.rfind("UTC"));
    return std::tuple(stem.substr(0, end), stem.size(), stem);
  };
  fs::path latest;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
    if (!entry.path().filename().string().starts_with('.') && age(entry.path()) > age(latest))
      latest = entry.path();
  }
  return latest;
}

}  // namespace

void CheckStatusFilter(const std::string& status) {
  if (status != "failed" && status != "passed" && status != "missed") {
    throw Error(fmt::format(
        "Error: Unknown value '{}' for --filter-status. Valid values are 'failed' and 'missed'.",
        status));
  }
}

RunLog::RunLog(const Sources& sources) {
  if (!sources.files.empty()) directory_ = sources.files.front().parent_path() / ".bats/run-logs";
}

bool RunLog::Filter(std::vector<SelectedFile>& files, const std::string& status) {
  if (!fs::is_directory(directory_)) {
    throw Error(
        fmt::format("Error: --filter-status needs '{}/' to save failed tests. Please create this "
                    "folder, add it to .gitignore and try again.",
                    directory_.string()));
  }
  CheckStatusFilter(status);
  const fs::path latest = LatestLog(directory_);
  if (latest.empty()) return false;

  std::set<std::string> known;
  std::size_t number = 0;
  for (const std::string& line : Lines(ReadFile(latest))) {
    ++number;
    if (line.starts_with("passed ") || line.starts_with("failed ") ||
        line.starts_with("status-filtered ")) {
      known.insert(line);
    } else if (!line.starts_with('#')) {
      throw Error(fmt::format("Error: {}:{}: Invalid format: {}", latest.string(), number, line));
    }
  }
  for (SelectedFile& selected : files) {
    std::erase_if(selected.tests, [&](const Test& test) {
      const std::string key = KeyOf(selected, test);
      const std::string filtered = fmt::format("status-filtered {} {}", status, key);
      const bool out = known.contains(filtered) ||
                       (status != "passed" && known.contains("passed " + key) &&
                        !known.contains("failed " + key)) ||
                       (status != "failed" && known.contains("failed " + key));
      if (out) text_ += filtered + '\n';
      return out;
    });
  }
  return true;
}

void RunLog::Record(const SelectedFile& selected, const Test& test, bool passed) {
  const std::scoped_lock lock(mutex_);
  text_ += (passed ? "passed " : "failed ") + KeyOf(selected, test) + '\n';
}

bool RunLog::Save() const {
  if (!fs::is_directory(directory_) || text_.empty()) return true;
  if (::access(directory_.c_str(), W_OK) != 0) return false;
  const std::string stem = fmt::format("{:%F %T} UTC", fmt::gmtime(std::time(nullptr)));
  fs::path log = directory_ / (stem + ".log");
  for (int nth = 1; fs::exists(log); ++nth) log = directory_ / fmt::format("{}-{}.log", stem, nth);
  ReplaceFile(log, text_);
  return true;
}

}  // namespace whelk::bats
