#include <unistd.h>

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <whelk/rates/parse/layout.hpp>
#include <whelk/rates/parse/notes.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/system_error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

namespace fs = std::filesystem;

// This is the only collector that takes a single reading, so it has no sample directories.
constexpr std::string_view kNetworkFolder = "tenant-network-counters";

Source PromisedBy(const fs::path& collector) {
  const fs::path name = collector.filename();
  if (name == "tenant-cpu-throttle") return Source::kCadvisor;
  if (name == kNetworkFolder) return Source::kNetwork;
  if (name == "sandbox-host-cpu-time") return Source::kProcStat;
  return name == "kubelet-summary" ? Source::kSummary : Source::kUnknown;
}

std::optional<std::uint32_t> SampleNumber(const fs::path& folder) {
  constexpr std::string_view kPrefix = "sample-";
  const std::string name = folder.filename().string();
  if (!name.starts_with(kPrefix)) return std::nullopt;
  return ParseNumber<std::uint32_t>(std::string_view(name).substr(kPrefix.size()));
}

bool IsSampleFolder(const fs::path& folder) {
  return SampleNumber(folder) || folder.filename() == kNetworkFolder;
}

fs::path CollectorOf(const fs::path& sample) {
  return SampleNumber(sample) ? sample.parent_path() : sample;
}

fs::path Unpacked(const fs::path& file) {
  return file.extension() == ".gz" ? file.stem() : file.filename();
}

// Whether the file is a marker or a log that a collector writes beside its captures.
bool IsSideFile(const fs::path& file) {
  const std::string name = Unpacked(file).string();
  return name.starts_with("COLLECTION-") || name.ends_with("READ-WARNINGS.txt") ||
         name.ends_with("-error.log");
}

std::vector<fs::directory_entry> Entries(const fs::path& folder) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  std::ranges::sort(entries);
  return entries;
}

void AddFile(Sample& sample, const fs::path& file) {
  const std::string node = NodeOfFile(file);
  if (node.empty()) return;
  Sample::Files& files = sample.nodes[node];
  fs::path& slot = Unpacked(file).extension() == ".json" ? files.json : files.text;
  if (slot.empty()) slot = file;
}

// Returns a marker file's text on one line. The result is empty only if the marker does not exist.
std::string MarkerText(const fs::path& file) {
  if (!fs::is_regular_file(file)) return "";
  const std::string text = ReadExcerpt(file, 4096);
  const std::string line = ReplaceAll(ReplaceAll(Trim(WithoutBom(text)), "\r", ""), "\n", "; ");
  return line.empty() ? "no cause is given" : Quotation(line);
}

// Collects sample directories by their real paths, so that a directory given twice counts once.
class Surveyor {
 public:
  void Visit(const fs::path& path, bool alone) {
    const fs::file_status status = fs::status(path);
    if (!fs::exists(status)) throw SystemError(Printable(path.string()), ENOENT);
    if (!fs::is_directory(status)) return VisitFile(path);

    const fs::path folder = fs::canonical(path);
    const bool found = Search(folder);
    if (found ? samples_.contains(folder) : !alone && AddFolder(folder)) {
      Name(folder);
    } else if (!found) {
      layout_.barren.push_back(path);
    }
  }

  Layout Finish() && {
    std::map<fs::path, std::vector<fs::path>> collectors;
    for (const auto& [folder, sample] : samples_) collectors[CollectorOf(folder)].push_back(folder);

    // Directories that were given individually, and have no sibling, are paired in the given order.
    std::map<Source, std::vector<fs::path>> named;
    for (const fs::path& folder : named_) {
      if (collectors.at(CollectorOf(folder)).size() > 1) continue;
      collectors.erase(CollectorOf(folder));
      named[PromisedBy(CollectorOf(folder))].push_back(folder);
    }
    for (auto& [collector, folders] : collectors) {
      std::ranges::sort(folders, {}, SampleNumber);
      AddSeries(folders);
    }
    for (const auto& [source, folders] : named) AddSeries(folders);
    ShortenReports();
    return std::move(layout_);
  }

 private:
  void VisitFile(const fs::path& file) {
    const fs::path folder = fs::canonical(fs::absolute(file).parent_path());
    if (!IsSampleFolder(folder) || (NodeOfFile(file).empty() && !IsSideFile(file))) {
      return layout_.scrapes.push_back(file);
    }
    Sample& sample = SampleAt(folder);
    Name(folder);
    AddFile(sample, file);
    // A summary is always read together with its notes, whichever of the two files was given.
    for (const char* extension : {".txt", ".json"}) {
      const fs::path other = folder / (NodeOfFile(file) + extension);
      if (fs::is_regular_file(other)) AddFile(sample, other);
    }
  }

  // Adds the sample directories at or below `directory`, and returns whether there were any.
  bool Search(const fs::path& folder) {
    bool found = false;
    for (const fs::directory_entry& entry : Entries(folder)) {
      if (entry.is_symlink() || !entry.is_directory()) continue;
      if (::access(entry.path().c_str(), R_OK | X_OK) == 0 || IsSampleFolder(entry.path())) {
        found |= Search(entry.path());
      } else {
        layout_.barren.push_back(entry.path());
      }
    }
    if (found || !IsSampleFolder(folder)) return found;
    AddFolder(folder);
    return true;
  }

  // Adds the directory if it is a sample or has a possible capture or a marker. Returns whether it
  // was added.
  bool AddFolder(const fs::path& folder) {
    Sample& sample = SampleAt(folder);
    for (const fs::directory_entry& entry : Entries(folder)) {
      std::error_code broken_link;
      if (entry.is_regular_file(broken_link)) AddFile(sample, entry.path());
    }
    if (IsSampleFolder(folder) || !sample.nodes.empty() || !sample.failure.empty()) return true;
    samples_.erase(folder);
    return false;
  }

  Sample& SampleAt(const fs::path& folder) {
    const auto [at, added] = samples_.try_emplace(folder, Sample{.folder = folder});
    if (added) {
      at->second.failure = MarkerText(folder / "COLLECTION-FAILED.txt");
      at->second.truncation = MarkerText(folder / "COLLECTION-TRUNCATED.txt");
    }
    return at->second;
  }

  void Name(const fs::path& folder) {
    if (std::ranges::find(named_, folder) == named_.end()) named_.push_back(folder);
  }

  void AddSeries(const std::vector<fs::path>& folders) {
    const fs::path collector = CollectorOf(folders.back());
    const Source source = PromisedBy(collector);
    // Only the directories of known collectors are grouped into one report.
    Series series{(source == Source::kUnknown ? collector : collector.parent_path()).string(),
                  source};
    series.collected = source != Source::kUnknown || SampleNumber(folders.front());
    std::size_t number = 0;
    for (const fs::path& folder : folders) {
      number = std::max<std::size_t>(number + 1, SampleNumber(folder).value_or(0));
      series.samples.push_back(std::move(samples_.at(folder)));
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
  std::vector<fs::path> named_;
};

}  // namespace

std::string NodeOfFile(const fs::path& file) {
  const fs::path name = Unpacked(file);
  const fs::path extension = name.extension();
  if (IsSideFile(file) || name.string().starts_with('.')) return "";
  return extension == ".txt" || extension == ".json" ? name.stem().string() : "";
}

Layout Survey(const std::vector<fs::path>& paths) {
  try {
    Surveyor surveyor;
    for (const fs::path& path : paths) surveyor.Visit(path, paths.size() == 1);
    return std::move(surveyor).Finish();
  } catch (const fs::filesystem_error& error) {
    throw SystemError(Printable(error.path1().string()), error.code().value());
  }
}

}  // namespace whelk::rates
