// A folder to write captures into, and matchers for what the calculator makes of them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <whelk/rates/metrics.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk::rates {

class Captures : public ::testing::Test {
 protected:
  std::filesystem::path Write(const std::string& name, std::string_view content) const {
    WriteFile(folder.path() / name, content);
    return folder.path() / name;
  }

  // The figures of raw scrapes with these contents, which are in the files "1", "2" and so on.
  Rates Of(const std::vector<std::string>& contents, const Options& options = {}) const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(contents.size());
    for (const std::string& content : contents) {
      paths.push_back(Write(std::to_string(paths.size() + 1), content));
    }
    return Calculate(paths, options);
  }

  TempDir folder;
};

// The values of one metric, in order.
inline std::vector<double> ValuesOf(const Rates& results, std::string_view name) {
  std::vector<double> values;
  for (const Rate& rate : results.rates) {
    if (rate.metric == name) values.push_back(rate.value);
  }
  return values;
}

}  // namespace whelk::rates
