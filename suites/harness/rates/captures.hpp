// A test fixture that writes capture files, and matchers for the rates that are computed from them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <whelk/rates/metrics.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {

class Captures : public ::testing::Test {
 protected:
  std::filesystem::path Write(const std::string& name, std::string_view content) const {
    WriteFile(directory.path() / name, content);
    return directory.path() / name;
  }

  // Writes raw scrapes to the files "1", "2" and so on, and returns their figures.
  Rates Of(const std::vector<std::string>& contents, const Options& options = {}) const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(contents.size());
    for (const std::string& content : contents) {
      paths.push_back(Write(std::to_string(paths.size() + 1), content));
    }
    return Calculate(paths, options);
  }

  // Returns the figures of the files and directories with these names.
  Rates OfPaths(const std::vector<std::string>& names, const Options& options = {}) const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(names.size());
    for (const std::string& name : names) paths.push_back(directory.path() / name);
    return Calculate(paths, options);
  }

  // Returns the error for raw scrapes with these contents, without the directory's name.
  std::string ErrorOf(const std::vector<std::string>& contents, const Options& options = {}) const {
    try {
      Of(contents, options);
    } catch (const Error& error) {
      return ReplaceAll(error.what(), directory.path().string() + "/", "");
    }
    return "no error";
  }

  TempDir directory;
};

// Returns the values of one metric, in order.
inline std::vector<double> ValuesOf(const Rates& results, std::string_view name) {
  std::vector<double> values;
  for (const Rate& rate : results.rates) {
    if (rate.metric == name) values.push_back(rate.value);
  }
  return values;
}

// Returns each reason on a line, after the node, pod, container and metric that it is about.
inline std::string ReasonsIn(const Rates& results) {
  std::string text;
  for (const Unavailable& entry : results.unavailable) {
    text += fmt::format("{}/{}/{} {}: {}\n", entry.subject.node, entry.subject.pod,
                        entry.subject.container, entry.metric, entry.reason);
  }
  return text;
}

// Matches results in which a metric has exactly these values.
template <typename... Values>
auto Gives(const char* name, Values... values) {
  return ::testing::ResultOf(
      name, [name](const Rates& results) { return ValuesOf(results, name); },
      ::testing::ElementsAre(::testing::DoubleEq(values)...));
}

// Matches results with a reason that contains `words`.
inline auto Explains(const std::string& words) {
  return ::testing::ResultOf("reasons", ReasonsIn, ::testing::HasSubstr(words));
}

// Matches results that have a reason in place of a metric.
inline auto Withholds(const char* name, const std::string& words) {
  return ::testing::AllOf(Gives(name), Explains(words));
}

// Returns the closing lines of a collector's capture.
inline std::string Ending(std::int64_t from, std::int64_t to, int status = 0) {
  return fmt::format("[read attempted from {} to {} epoch seconds]\n[capture exit code: {}]\n",
                     from, to, status);
}

// Returns a row for container c of pod p, with the timestamp `second` unless that is 0.
inline std::string CpuRow(std::string_view family, std::string_view value, int second,
                          std::string_view labels = R"(id="/pod/c")") {
  return fmt::format("container_{}{{container=\"c\",{},namespace=\"n\",pod=\"p\"}} {}{}\n", family,
                     labels, value,
                     second == 0 ? "" : fmt::format(" {}000", 1'700'000'000 + second));
}

inline std::string UsageRow(std::string_view value, int second,
                            std::string_view labels = R"(id="/pod/c")") {
  return CpuRow("cpu_usage_seconds_total", value, second, labels);
}

inline std::string CappedRows(int usage, int periods, int throttled, int second,
                              int quota = 200'000) {
  return UsageRow(std::to_string(usage), second) +
         CpuRow("cpu_cfs_periods_total", std::to_string(periods), second) +
         CpuRow("cpu_cfs_throttled_periods_total", std::to_string(throttled), second) +
         CpuRow("cpu_cfs_throttled_seconds_total", std::to_string(throttled / 10), second) +
         CpuRow("spec_cpu_quota", std::to_string(quota), 0) + CpuRow("spec_cpu_period", "1e+05", 0);
}

inline std::string ReceivedRow(std::string_view bytes, int second, std::string_view interface,
                               std::string_view id = "/pod/pause") {
  return CpuRow("network_receive_bytes_total", bytes, second,
                fmt::format(R"(id="{}",interface="{}")", id, interface));
}

}  // namespace whelk::rates
