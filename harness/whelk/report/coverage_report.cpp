#include <algorithm>
#include <ctime>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <whelk/report/coverage_report.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

struct CoveredShare {
  std::size_t found = 0;
  std::size_t hit = 0;

  void Add(std::size_t count) {
    ++found;
    hit += count > 0 ? 1 : 0;
  }
  void Add(const FileCoverage::Branch& branch) {
    Add(branch.successes);
    Add(branch.failures);
  }

  double rate() const {
    return found == 0 ? 0 : static_cast<double>(hit) / static_cast<double>(found);
  }
  // It is rounded down, so that 100% means everything.
  std::string Percentage() const {
    const std::size_t tenths = hit * 1000 / found;
    return fmt::format("{}.{}%", tenths / 10, tenths % 10);
  }
};

struct CoverageTotals {
  CoveredShare lines;
  CoveredShare branches;

  explicit CoverageTotals(std::span<const FileCoverage> files) {
    for (const FileCoverage& file : files) {
      for (const auto& [line, count] : file.lines) lines.Add(count);
      for (const FileCoverage::Branch& branch : file.branches) branches.Add(branch);
    }
  }
};

void SetRates(pugi::xml_node node, const CoverageTotals& counts) {
  node.append_attribute("line-rate") = fmt::format("{:.4f}", counts.lines.rate()).c_str();
  node.append_attribute("branch-rate") = fmt::format("{:.4f}", counts.branches.rate()).c_str();
  node.append_attribute("complexity") = 0;
}

// Each condition of a line is a block, in which branch 0 is success and branch 1 is failure.
std::string LcovBranches(const FileCoverage& file) {
  std::string text;
  std::map<std::size_t, std::size_t> blocks;
  for (const auto& [line, successes, failures] : file.branches) {
    const bool ran = successes + failures > 0;
    text +=
        fmt::format("BRDA:{0},{1},0,{2}\nBRDA:{0},{1},1,{3}\n", line, blocks[line]++,
                    ran ? std::to_string(successes) : "-", ran ? std::to_string(failures) : "-");
  }
  const CoveredShare all = CoverageTotals({&file, 1}).branches;
  return text.empty() ? text : text + fmt::format("BRF:{}\nBRH:{}\n", all.found, all.hit);
}

void SetBranches(pugi::xml_node line, const FileCoverage& file, std::size_t number) {
  CoveredShare share;
  for (const auto& branch :
       std::ranges::equal_range(file.branches, number, {}, &FileCoverage::Branch::line)) {
    share.Add(branch);
  }
  line.append_attribute("branch") = share.found > 0;
  if (share.found == 0) return;
  line.append_attribute("condition-coverage") =
      fmt::format("{}% ({}/{})", share.hit * 100 / share.found, share.hit, share.found).c_str();
}

}  // namespace

std::string Lcov(std::span<const FileCoverage> files) {
  std::string text;
  for (const FileCoverage& file : files) {
    // LCOV readers either reject a file with no lines or show it as fully covered.
    if (file.lines.empty()) continue;
    text += fmt::format("TN:\nSF:{}\n", ReplaceAll(Printable(file.file.native()), "\n", "\\x0a"));
    // LCOV identifies a function by its name, but a script may define a name more than once.
    std::map<std::string, std::size_t> calls;
    for (const FileCoverage::Function& function : file.functions) {
      if (!calls.contains(function.name))
        text += fmt::format("FN:{},{}\n", function.line, function.name);
      calls[function.name] += function.calls;
    }
    for (const auto& [name, count] : calls) text += fmt::format("FNDA:{},{}\n", count, name);
    text +=
        fmt::format("FNF:{}\nFNH:{}\n", calls.size(),
                    std::ranges::count_if(calls, [](const auto& each) { return each.second > 0; }));
    text += LcovBranches(file);
    for (const auto& [line, count] : file.lines) text += fmt::format("DA:{},{}\n", line, count);
    const CoveredShare counts = CoverageTotals({&file, 1}).lines;
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", counts.found, counts.hit);
  }
  return text;
}

std::string Cobertura(std::span<const FileCoverage> files, const std::filesystem::path& root) {
  const CoverageTotals all(files);
  pugi::xml_document document;
  pugi::xml_node coverage = document.append_child("coverage");
  SetRates(coverage, all);
  coverage.append_attribute("lines-covered") = all.lines.hit;
  coverage.append_attribute("lines-valid") = all.lines.found;
  coverage.append_attribute("branches-covered") = all.branches.hit;
  coverage.append_attribute("branches-valid") = all.branches.found;
  coverage.append_attribute("version") = "whelk";
  coverage.append_attribute("timestamp") = std::time(nullptr);
  coverage.append_child("sources").append_child("source").text() = Printable(root.native()).c_str();
  pugi::xml_node package = coverage.append_child("packages").append_child("package");
  package.append_attribute("name") = Printable(root.filename().native()).c_str();
  SetRates(package, all);
  pugi::xml_node classes = package.append_child("classes");
  for (const FileCoverage& file : files) {
    if (file.lines.empty()) continue;
    pugi::xml_node entry = classes.append_child("class");
    for (const char* key : {"name", "filename"}) {
      entry.append_attribute(key) = Printable(file.file.native()).c_str();
    }
    SetRates(entry, CoverageTotals({&file, 1}));
    entry.append_child("methods");
    pugi::xml_node lines = entry.append_child("lines");
    for (const auto& [number, count] : file.lines) {
      pugi::xml_node line = lines.append_child("line");
      line.append_attribute("number") = number;
      line.append_attribute("hits") = count;
      SetBranches(line, file, number);
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string CoverageSummary(std::span<const FileCoverage> files) {
  const CoveredShare lines = CoverageTotals(files).lines;
  if (lines.found == 0) return "there is no line to measure";
  return fmt::format("{} of {} ran ({})", lines.hit, Count(lines.found, "line"),
                     lines.Percentage());
}

std::string BranchSummary(std::span<const FileCoverage> files) {
  const CoveredShare branches = CoverageTotals(files).branches;
  if (branches.found == 0) return {};
  return fmt::format("{} of {} branches were taken ({})\n", branches.hit, branches.found,
                     branches.Percentage());
}

std::string CoverageShortfall(std::span<const FileCoverage> files, double minimum) {
  const CoveredShare lines = CoverageTotals(files).lines;
  if (lines.found == 0) return "--min-coverage fails, because there is no line to measure\n";
  if (static_cast<double>(lines.hit * 100) / static_cast<double>(lines.found) >= minimum) return {};
  return fmt::format("{} of the lines ran, which is below --min-coverage {}\n", lines.Percentage(),
                     minimum);
}

}  // namespace whelk
