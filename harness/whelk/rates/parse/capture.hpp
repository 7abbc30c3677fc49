// Reads one file of counters, and detects from its content whether it is a cAdvisor scrape,
// /proc/stat or a kubelet summary.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include <whelk/rates/parse/notes.hpp>
#include <whelk/rates/parse/proc_stat.hpp>
#include <whelk/rates/parse/scrape.hpp>
#include <whelk/rates/parse/summary.hpp>
#include <whelk/rates/rates.hpp>

namespace whelk::rates {

struct Capture {
  // The alternatives are in the order of Source.
  std::variant<std::monostate, Scrape, ProcStat, Summary> counters{};
  Notes notes{};
  // Why the file cannot be read, with its name and line. Empty if a collector's note reports a
  // problem, because an interrupted read is expected to leave a broken row.
  std::string error{};
  // Whether the error is that the file contains neither counters nor a collector's notes.
  bool unrelated = false;
  // The machine's number of CPUs, from machine_cpu_cores or /proc/stat. 0 if the file does not say.
  double cpus = 0;

  Source source() const { return static_cast<Source>(counters.index()); }

  // Returns the reason why the counters cannot be used, if there is one.
  std::optional<std::string_view> problem() const {
    if (notes.problem.empty() && error.empty()) return std::nullopt;
    return notes.problem.empty() ? error : notes.problem;
  }
};

// Reads the file only once, so it may be a pipe. Invalid input sets `error` and does not throw.
Capture ReadCapture(const std::filesystem::path& path);

}  // namespace whelk::rates
