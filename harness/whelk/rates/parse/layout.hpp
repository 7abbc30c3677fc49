// Finds the capture files in the paths given to `whelk rates`, and groups them into time series.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// The files from one pass of a collector, which are in one sample-N directory.
struct Sample {
  // A kubelet summary has its counters in `json` and its notes in `text`.
  struct Files {
    std::filesystem::path text{};
    std::filesystem::path json{};
  };

  std::filesystem::path directory{};
  // The number starts at 1 and increases along a series.
  std::size_t number = 0;
  std::map<std::string, Files> nodes{};
  // The contents of COLLECTION-FAILED.txt and COLLECTION-TRUNCATED.txt, if those files exist.
  std::string failure{};
  std::string truncation{};
};

// The passes of one collector, oldest first.
struct Series {
  // The value for Rate::report.
  std::string report{};
  // The kind that the directory's name implies. It is used for captures too damaged to identify.
  Source source = Source::kUnknown;
  std::vector<Sample> samples{};
  // Whether the directories have a collector's layout, rather than names that a person chose.
  bool collected = false;
};

struct Layout {
  std::vector<Series> series{};
  // The files that were given and belong to no report, in the given order.
  std::vector<std::filesystem::path> scrapes{};
  // The given directories that contain no capture, and the directories that cannot be searched.
  std::vector<std::filesystem::path> without_captures{};
};

// Opens no capture, so pipes stay unread. Throws an Error for a path that does not exist.
Layout ScanLayout(const std::vector<std::filesystem::path>& paths);

// Returns the node for which a collector would write this file, or "" if it is not a capture.
std::string NodeOfFile(const std::filesystem::path& file);

}  // namespace whelk::rates
