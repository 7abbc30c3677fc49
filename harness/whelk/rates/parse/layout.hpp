// Finds the captures among the paths given, and which of them follow one another.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <whelk/rates/rates.hpp>

namespace whelk::rates {

// What one pass of a collector left: a sample-N folder.
struct Sample {
  // A summary's notes are in a file of their own.
  struct Files {
    std::filesystem::path text{};
    std::filesystem::path json{};
  };

  std::filesystem::path folder{};
  // From 1, and rising along a series.
  std::size_t number = 0;
  std::map<std::string, Files> nodes{};
  // What COLLECTION-FAILED.txt and COLLECTION-TRUNCATED.txt say, if they are there.
  std::string failure{};
  std::string truncation{};
};

// The passes of one collector, oldest first.
struct Series {
  // As Rate::report.
  std::string report{};
  // What the folder's name promises, for captures too damaged to tell.
  Source source = Source::kUnknown;
  std::vector<Sample> samples{};
  // Whether its folders are laid out as a collector's, rather than named by a person.
  bool collected = false;
};

struct Layout {
  std::vector<Series> series{};
  // Files that were named and belong to no report, in the order given.
  std::vector<std::filesystem::path> scrapes{};
  // Folders that were named and hold no capture, or that may not be searched.
  std::vector<std::filesystem::path> barren{};
};

// Reads no capture, so pipes stay unread. Throws an Error for a path that is not there.
Layout Survey(const std::vector<std::filesystem::path>& paths);

// The node that a collector would write this file for, or nothing.
std::string NodeOfFile(const std::filesystem::path& file);

}  // namespace whelk::rates
