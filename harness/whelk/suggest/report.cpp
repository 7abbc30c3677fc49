#include <algorithm>

#include <fmt/format.h>

#include <whelk/suggest/report.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace {

// The entries that have one outcome, grouped by their text.
struct Section {
  std::string text{};
  std::size_t groups = 0;
  std::size_t mutants = 0;
};

Section SectionOf(const Report& report, Report::Outcome outcome) {
  std::vector<std::string> headings;
  for (const Report::Entry& entry : report.entries) {
    if (entry.outcome == outcome && std::ranges::count(headings, entry.text) == 0)
      headings.push_back(entry.text);
  }
  Section section{.groups = headings.size()};
  for (const std::string& heading : headings) {
    section.text += "  " + heading + '\n';
    for (const auto& [mutant, its_outcome, text] : report.entries) {
      if (its_outcome != outcome || text != heading) continue;
      ++section.mutants;
      section.text += fmt::format("    {}:{}: {}\n", mutant.file.string(),
                                  LineAt(*mutant.source, mutant.edit.begin), mutant.why);
    }
  }
  return section;
}

}  // namespace

std::string FormatReport(const Report& report) {
  using enum Report::Outcome;
  if (report.entries.empty())
    return "no test to suggest: no untriggered mutant or guard survived\n";
  std::string text;
  if (const Section resisted = SectionOf(report, kResisted); resisted.mutants > 0)
    text += fmt::format("no test found for {}:\n{}\n", Count(resisted.mutants, "survivor"),
                        resisted.text);
  if (const Section faults = SectionOf(report, kDistinguished); faults.mutants > 0)
    text += "whelk writes only .bats tests; these faults would make a test for your suite:\n" +
            faults.text + '\n';
  if (const Section known = SectionOf(report, kAlreadyKilled); known.mutants > 0) {
    text += fmt::format("{} already kills {}; add it to the tests of this command\n\n", report.file,
                        Count(known.mutants, "survivor"));
  }
  const Section added = SectionOf(report, kKilled);
  if (added.mutants == 0) return text + "no test was added to " + report.file + '\n';
  return text + fmt::format(
                    "added {} to {}, killing {} of {}:\n{}"
                    "These tests record what the code does now. Read each one, and confirm that "
                    "the behaviour is right. They need `whelk run`, and do not run under bats.\n",
                    Count(added.groups, "test"), report.file, added.mutants,
                    Count(report.entries.size(), "survivor"), added.text);
}

}  // namespace whelk::suggest
