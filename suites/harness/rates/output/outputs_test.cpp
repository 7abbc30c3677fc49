// Compares each output with its approved file in fixtures/reports, and tests it with unusual names.
#include <cstdlib>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include <whelk/process/execute.hpp>
#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/output/outputs.hpp>
#include <whelk/sandbox/sandbox.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

#include "../figures.hpp"

namespace whelk::rates::writing {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::Le;
using testing::Not;
using testing::SizeIs;

std::string Text(void (*write)(const Rates&, std::ostream&), const Rates& rates) {
  std::ostringstream out;
  write(rates, out);
  return out.str();
}

Figures ThreeWorkers() {
  Figures figures;
  figures.Cpu(Guest("2"), 0.5).AddBounds(0.25).Cpu(Guest(), 1, 1, 0.75).Steal("srv1", 0.2);
  figures.Add(metric::kReceiveBytes, {"srv1", "tenant", "virt-launcher-1"}, 1.25e6);
  return figures.Steal("srv2", 0).AddUnavailable("", {"srv3"}, "the sibling is missing");
}

// Returns every metric, for two pairs in each of two reports, with `name` as every name.
Figures Everything(const std::string& name) {
  std::set<std::string> metrics;
  for (const Column& column : Columns()) metrics.emplace(column.metric);
  Figures figures;
  for (const std::string& report : {name, name + "2"}) {
    for (const std::size_t reading : {2U, 3U}) {
      figures.reading = reading;
      for (const Source source : {Source::kCadvisor, Source::kProcStat, Source::kSummary}) {
        for (const std::string& known : metrics) {
          if (!CanGive(source, known)) continue;
          figures.In(report).Add(known, {name, name, name, name}, 12.5, source);
        }
      }
    }
  }
  return figures.AddBounds(0.1).AddUnavailable("", {name}, name);
}

void ExpectApproved(const std::string& name, const std::string& text) {
  const auto approved = ProjectRoot() / "fixtures/reports" / name;
  if (std::getenv("APPROVE_REPORTS") != nullptr) WriteFile(approved, text);
  EXPECT_EQ(text, ReadFile(approved)) << "If this is right, set APPROVE_REPORTS=1.";
}

TEST(Outputs, AreAsApproved) {
  const std::string page = HtmlOf(ThreeWorkers(), std::vector<std::string>{"report"});
  ExpectApproved("rates.txt", Text(WriteTable, ThreeWorkers()));
  ExpectApproved("rates.json", Text(WriteJson, ThreeWorkers()));
  ExpectApproved("rates.prom", Text(WritePrometheus, ThreeWorkers()));
  ExpectApproved("rates-body.html", page.substr(page.find("<body>")));
}

TEST(Outputs, TableFitsTheScreenWithLongNames) {
  const auto lines = Lines(Text(WriteTable, Everything(std::string(20, 'n'))));
  EXPECT_THAT(lines, AllOf(SizeIs(testing::Gt(50U)), Each(SizeIs(Le(100U)))));
}

TEST(Outputs, NamesStayText) {
  const std::string name = "<q a=\"\\\n\x1b\xff";
  const Figures rates = Everything(name);
  EXPECT_THAT(Text(WriteTable, rates),
              AllOf(HasSubstr(R"(<q a="\\n\x1b\xff)"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(Text(WriteJson, rates), HasSubstr(R"("pod":"<q a=\"\\\n\u001b)"
                                                "\ufffd\""));
  EXPECT_THAT(Text(WritePrometheus, rates), HasSubstr(R"(pod="<q a=\"\\\n\\x1b\\xff")"));
  EXPECT_THAT(HtmlOf(rates, {&name, 1}), AllOf(Not(HasSubstr("<q")), HasSubstr("&lt;q a=&quot;")));
}

TEST(Outputs, PrometheusHasEachSeriesOnce) {
  const Figures rates = Everything("a");
  std::multiset<std::string> series;
  for (const std::string& line : Lines(Text(WritePrometheus, rates))) {
    if (!line.starts_with('#')) series.insert(line.substr(0, line.rfind(' ')));
  }
  EXPECT_GT(series.size(), rates.rates.size());
  for (const std::string& one : series) EXPECT_EQ(series.count(one), 1U) << one;
}

TEST(Outputs, PromtoolFindsNoProblem) {
  const TempDir directory;
  WriteFile(directory.path() / "text", Text(WritePrometheus, Everything("\"\\\n\xff")));
  const Execution run = Execute(
      {{"/bin/sh", "-c", "promtool check metrics <text"}, CurrentEnvironment(), directory.path()});
  if (run.status.code == 127) GTEST_SKIP() << "promtool comes with `scripts/setup bench`";
  EXPECT_EQ(run.status.code, 0) << run.out << run.err;
}

TEST(Outputs, OnlyZeroIsShownAsZero) {
  EXPECT_EQ(FormatAmount(0, Unit::kCores), "0");
  EXPECT_EQ(FormatAmount(0.0001, Unit::kCores), "<0.001");
  EXPECT_EQ(FormatAmount(0.0001, Unit::kRatio), "<0.1%");
  EXPECT_EQ(FormatAmount(100, Unit::kPerSecond), "100/s");
  EXPECT_EQ(FormatAmount(120, Unit::kSeconds), "120 s");
  EXPECT_EQ(FormatAmount(2500, Unit::kBytesPerSecond), "2.5 kB/s");
}

}  // namespace whelk::rates::writing
