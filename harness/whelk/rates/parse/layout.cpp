#include <unistd.h>

#include <algorithm>
#include <optional>

#include <whelk/rates/parse/layout.hpp>
#include <whelk/rates/parse/notes.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

namespace fs = std::filesystem;

// This is the only collector that takes a single reading, so it has no sample directories.
constexpr std::string_view kNetworkDirectory = "tenant-network-counters";

Source SourceOfCollector(const fs::path& collector) {
  const fs::path name = collector.filename();
  if (name == "tenant-cpu-throttle") return Source::kCadvisor;
  if (name == kNetworkDirectory) return Source::kNetwork;
  if (name == "sandbox-host-cpu-time") return Source::kProcStat;
  return name == "kubelet-summary" ? Source::kSummary : Source::kUnknown;
}

std::optional<std::uint32_t> SampleNumber(const fs::path& directory) {
  constexpr std::string_view kPrefix = "sample-";
  const std::string name = directory.filename().string();
  if (!name.starts_with(kPrefix)) return std::nullopt;
  return ParseNumber<std::uint32_t>(std::string_view(name).substr(kPrefix.size()));
}

bool IsSampleDirectory(const fs::path& directory) {
  return SampleNumber(directory) || directory.filename() == kNetworkDirectory;
}

fs::path CollectorOf(const fs::path& sample) {
  return SampleNumber(sample) ? sample.parent_path() : sample;
}

fs::path NameWithoutGz(const fs::path& file) {
  return file.extension() == ".gz" ? file.stem() : file.filename();
}

// Whether the file is a marker or a log that a collector writes beside its captures.
bool IsSideFile(const fs::path& file) {
  const std::string name = NameWithoutGz(file).string();
  return name.starts_with("COLLECTION-") || name.ends_with("READ-WARNINGS.txt") ||
         name.ends_with("-error.log");
}

std::vector<fs::directory_entry> Entries(const fs::path& directory) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(directory), {});
  std::ranges::sort(entries);
  return entries;
}

void AddFile(Sample& sample, const fs::path& file) {
  const std::string node = NodeOfFile(file);
  if (node.empty()) return;
  Sample::Files& files = sample.nodes[node];
  fs::path& slot = NameWithoutGz(file).extension() == ".json" ? files.json : files.text;
  if (slot.empty()) slot = file;
}

// Returns a marker file's text on one line. The result is empty only if the marker does not exist.
std::string MarkerText(const fs::path& file) {
  if (!fs::is_regular_file(file)) return "";
  const std::string text = ReadExcerpt(file, 4096);
  const std::string line = ReplaceAll(ReplaceAll(Trim(WithoutBom(text)), "\r", ""), "\n", "; ");
  return line.empty() ? "no cause is given" : QuotedInput(line);
}

// Collects sample directories by their real paths, so that a directory given twice counts once.
class LayoutScanner {
 public:
  void Visit(const fs::path& path, bool alone) {
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) throw SystemError(Printable(path.string()), ENOENT);
    if (!fs::is_directory(status)) return VisitFile(path);

    const fs::path directory = fs::canonical(path);
    const bool found = Search(directory);
    if (found ? samples_.contains(directory) : !alone && AddDirectory(directory)) {
      RememberGiven(directory);
    } else if (!found) {
      layout_.without_captures.push_back(path);
    }
  }

  Layout Finish() && {
    std::map<fs::path, std::vector<fs::path>> collectors;
    for (const auto& [directory, sample] : samples_)
      collectors[CollectorOf(directory)].push_back(directory);

    // Directories that were given individually, and have no sibling, are paired in the given order.
    std::map<Source, std::vector<fs::path>> given;
    for (const fs::path& directory : given_) {
      if (collectors.at(CollectorOf(directory)).size() > 1) continue;
      collectors.erase(CollectorOf(directory));
      given[SourceOfCollector(CollectorOf(directory))].push_back(directory);
    }
    for (auto& [collector, directories] : collectors) {
      std::ranges::sort(directories, {}, SampleNumber);
      AddSeries(directories);
    }
    for (const auto& [source, directories] : given) AddSeries(directories);
    ShortenReports();
    return std::move(layout_);
  }

 private:
  void VisitFile(const fs::path& file) {
    const fs::path directory = fs::canonical(fs::absolute(file).parent_path());
    if (!IsSampleDirectory(directory) || (NodeOfFile(file).empty() && !IsSideFile(file))) {
      return layout_.scrapes.push_back(file);
    }
    Sample& sample = SampleAt(directory);
    RememberGiven(directory);
    AddFile(sample, file);
    // A summary is always read together with its notes, whichever of the two files was given.
    for (const char* extension : {".txt", ".json"}) {
      const fs::path other = directory / (NodeOfFile(file) + extension);
      if (fs::is_regular_file(other)) AddFile(sample, other);
    }
  }

  // Adds the sample directories at or below `directory`, and returns whether there were any.
  bool Search(const fs::path& directory) {
    bool found = false;
    for (const fs::directory_entry& entry : Entries(directory)) {
      if (entry.is_symlink() || !entry.is_directory()) continue;
      if (::access(entry.path().c_str(), R_OK | X_OK) == 0 || IsSampleDirectory(entry.path())) {
        found |= Search(entry.path());
      } else {
        layout_.without_captures.push_back(entry.path());
      }
    }
    if (found || !IsSampleDirectory(directory)) return found;
    AddDirectory(directory);
    return true;
  }

  // Adds the directory if it is a sample or has a possible capture or a marker. Returns whether it
  // was added.
  bool AddDirectory(const fs::path& directory) {
    Sample& sample = SampleAt(directory);
    for (const fs::directory_entry& entry : Entries(directory)) {
      std::error_code broken_link;
      if (entry.is_regular_file(broken_link)) AddFile(sample, entry.path());
    }
    if (IsSampleDirectory(directory) || !sample.nodes.empty() || !sample.failure.empty())
      return true;
    samples_.erase(directory);
    return false;
  }

  Sample& SampleAt(const fs::path& directory) {
    const auto [at, added] = samples_.try_emplace(directory, Sample{.directory = directory});
    if (added) {
      at->second.failure = MarkerText(directory / "COLLECTION-FAILED.txt");
      at->second.truncation = MarkerText(directory / "COLLECTION-TRUNCATED.txt");
    }
    return at->second;
  }

  void RememberGiven(const fs::path& directory) {
    if (std::ranges::find(given_, directory) == given_.end()) given_.push_back(directory);
  }

  void AddSeries(const std::vector<fs::path>& directories) {
    const fs::path collector = CollectorOf(directories.back());
    const Source source = SourceOfCollector(collector);
    // Only the directories of known collectors are grouped into one report.
    Series series{(source == Source::kUnknown ? collector : collector.parent_path()).string(),
                  source};
    series.collected = source != Source::kUnknown || SampleNumber(directories.front());
    std::size_t number = 0;
    for (const fs::path& directory : directories) {
      number = std::max<std::size_t>(number + 1, SampleNumber(directory).value_or(0));
      series.samples.push_back(std::move(samples_.at(directory)));
      series.samples.back().number = number;
    }
    layout_.series.push_back(std::move(series));
  }

  // Makes each report's name relative to their common parent. A single report gets an empty name.
  void ShortenReports() {
    if (layout_.series.empty()) return;
    fs::path common = layout_.series.front().report;
    bool several = false;
    for (const Series& series : layout_.series) {
      several |= series.report != layout_.series.front().report;
      while (!IsWithin(series.report, common)) common = common.parent_path();
    }
    for (Series& series : layout_.series) {
      series.report = several ? fs::path(series.report).lexically_relative(common).string() : "";
    }
  }

  Layout layout_;
  std::map<fs::path, Sample> samples_;
  std::vector<fs::path> given_;
};

}  // namespace

std::string NodeOfFile(const fs::path& file) {
  const fs::path name = NameWithoutGz(file);
  const fs::path extension = name.extension();
  if (IsSideFile(file) || name.string().starts_with('.')) return "";
  return extension == ".txt" || extension == ".json" ? name.stem().string() : "";
}

Layout ScanLayout(const std::vector<fs::path>& paths) {
  try {
    LayoutScanner scanner;
    for (const fs::path& path : paths) scanner.Visit(path, paths.size() == 1);
    return std::move(scanner).Finish();
  } catch (const fs::filesystem_error& error) {
    throw SystemError(Printable(error.path1().string()), error.code().value());
  }
}

}  // namespace whelk::rates
