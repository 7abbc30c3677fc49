#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <whelk/report/coverage_report.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

struct LineCounts {
  std::size_t found = 0;
  std::size_t hit = 0;

  explicit LineCounts(std::span<const FileCoverage> files) {
    for (const FileCoverage& file : files) {
      found += file.lines.size();
      for (const auto& [line, count] : file.lines) hit += count > 0 ? 1 : 0;
    }
  }

  double rate() const {
    return found == 0 ? 0 : static_cast<double>(hit) / static_cast<double>(found);
  }
};

std::string OnOneLine(const std::string& text) {
  return ReplaceAll(Printable(text), "\n", "\\x0a");
}

void SetRates(pugi::xml_node node, const LineCounts& counts) {
  node.append_attribute("line-rate") = fmt::format("{:.4f}", counts.rate()).c_str();
  node.append_attribute("branch-rate") = 0;
  node.append_attribute("complexity") = 0;
}

}  // namespace

std::string Lcov(std::span<const FileCoverage> files) {
  std::string text;
  for (const FileCoverage& file : files) {
    // LCOV readers either reject a file with no lines or show it as fully covered.
    if (file.lines.empty()) continue;
    text += fmt::format("TN:\nSF:{}\n", OnOneLine(file.file));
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
    for (const auto& [line, count] : file.lines) text += fmt::format("DA:{},{}\n", line, count);
    const LineCounts counts({&file, 1});
    text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", counts.found, counts.hit);
  }
  return text;
}

std::string Cobertura(std::span<const FileCoverage> files, const std::filesystem::path& root) {
  const LineCounts all(files);
  pugi::xml_document document;
  pugi::xml_node coverage = document.append_child("coverage");
  SetRates(coverage, all);
  coverage.append_attribute("lines-covered") = all.hit;
  coverage.append_attribute("lines-valid") = all.found;
  coverage.append_attribute("branches-covered") = 0;
  coverage.append_attribute("branches-valid") = 0;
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
    SetRates(entry, LineCounts({&file, 1}));
    entry.append_child("methods");
    pugi::xml_node lines = entry.append_child("lines");
    for (const auto& [number, count] : file.lines) {
      pugi::xml_node line = lines.append_child("line");
      line.append_attribute("number") = number;
      line.append_attribute("hits") = count;
      line.append_attribute("branch") = false;
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::string CoverageSummary(std::span<const FileCoverage> files) {
  const LineCounts all(files);
  if (all.found == 0) return "there is no line to measure";
  // The percentage is rounded down, so that 100% means every line.
  return fmt::format("{} of {} ran ({:.1f}%)", all.hit, Count(all.found, "line"),
                     std::floor(all.rate() * 1000) / 10);
}

}  // namespace whelk
