// Reads one file of counters, telling its kind from its content.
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
  // In the order of Source.
  std::variant<std::monostate, Scrape, ProcStat, Summary> counters{};
  Notes notes{};
  // Why the file cannot be read, with its name and line. A collector's mark takes its place, since
  // a read that was cut is bound to leave a broken row.
  std::string fault{};
  // Whether the fault is that the file holds something else than counters or a collector's notes.
  bool foreign = false;
  // How many CPUs the machine has, by machine_cpu_cores or /proc/stat. 0 if the file does not say.
  double cpus = 0;

  Source source() const { return static_cast<Source>(counters.index()); }

  // Why the counters cannot be used. Empty if they can.
  const std::string& obstacle() const { return notes.problem.empty() ? fault : notes.problem; }
};

// Reads the file once, so it may be a pipe. Bad input sets `fault` and does not throw.
Capture ReadCapture(const std::filesystem::path& path);

}  // namespace whelk::rates
