#include <unistd.h>

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/process/execute.hpp>
#include <whelk/suite/google_test_suite.hpp>
#include <whelk/suite/google_test_wrapper.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::json;

struct ProgramRun {
  Execution execution;
  // The report is not a JSON object if the program did not finish writing it.
  Json report;
};

Json ReadReport(const fs::path& file) {
  if (!fs::exists(file)) return {};
  std::string text = ReadFile(file);
  // Where char is unsigned, GoogleTest copies bytes that are not UTF-8 into its report.
  if (!Json::accept(text)) {
    std::ranges::replace_if(text, [](char byte) { return (byte & 0x80) != 0; }, '?');
  }
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

// Whether the variable makes GoogleTest filter, repeat or shard tests, or write its report
// elsewhere.
bool ConfiguresGoogleTest(std::string_view name) {
  return name.starts_with("GTEST_") || name.starts_with("TESTBRIDGE_") ||
         name == "TEST_PREMATURE_EXIT_FILE" || name == "TEST_TMPDIR";
}

ProgramRun RunProgram(const fs::path& program, const std::string& flag, const RunContext& context) {
  const fs::path report = context.policy.scratch / "report.json";
  Command command = CommandIn(context, {program, flag, "--gtest_output=json:" + report.string()});
  std::erase_if(command.environment,
                [](const auto& pair) { return ConfiguresGoogleTest(pair.first); });
  command.environment["GTEST_FAIL_FAST"] = "1";
  Execution execution = ExecuteIn(context, command);
  return {std::move(execution), ReadReport(report)};
}

// Calls `visit` with the suite's name and the entry of each test in a report.
template <typename Visit>
void ForEachTest(const Json& report, Visit visit) {
  for (const Json& suite : report.value("testsuites", Json::array())) {
    for (const Json& test : suite.value("testsuite", Json::array())) {
      visit(suite.value("name", ""), test);
    }
  }
}

// A suite is [PREFIX/]SUITE[/TYPE], and a test is TEST[/VALUE].
std::vector<std::string> NamesOf(const std::string& suite, const std::string& test, bool typed) {
  std::set<std::string> suites{suite};
  std::string bare = suite;
  if (typed) suites.insert(bare = bare.substr(0, bare.rfind('/')));
  if (const std::size_t slash = bare.find('/'); slash != std::string::npos) {
    suites.insert({bare.substr(slash + 1), suite.substr(slash + 1)});
  }
  std::set<std::string> names;
  for (const std::string& each : suites) {
    names.insert({each + "." + test, each + "." + test.substr(0, test.find('/'))});
  }
  return {names.begin(), names.end()};
}

TestResult ResultOf(const ProgramRun& run) {
  const Execution& execution = run.execution;
  if (execution.timed_out || !execution.excess.empty()) {
    return {.outcome = Outcome::kTimedOut, .excess = execution.excess};
  }
  // Confinement may turn a signal into a status.
  if (execution.status.code > 128 || !run.report.is_object()) return {Outcome::kCrashed};
  TestResult result{Outcome::kSkipped};
  ForEachTest(run.report, [&](const std::string& suite, const Json& test) {
    // A failure outside any test has an entry with no name.
    if (result.outcome == Outcome::kFailed || test.value("name", "").empty()) return;
    if (test.value("result", "") == "COMPLETED") result.outcome = Outcome::kPassed;
    if (test.contains("failures")) {
      result = {.outcome = Outcome::kFailed, .failed_test = suite + "." + test.value("name", "")};
    }
  });
  // Something outside the test failed, such as a suite's set-up or a sanitizer's final check.
  if (result.outcome != Outcome::kFailed && execution.status.code != 0) return {Outcome::kCrashed};
  return result;
}

// Returns what the test printed, without GoogleTest's status lines.
std::string WithoutBanners(std::string_view out) {
  constexpr std::string_view kStart = "[ RUN      ] ";
  if (const std::size_t start = out.find(kStart); start != std::string_view::npos) {
    out.remove_prefix(std::min(out.find('\n', start), out.size() - 1) + 1);
  } else {
    return std::string(out);
  }
  std::string kept;
  for (const std::string& line : Lines(out)) {
    const bool banner = line.starts_with('[') && line.size() > 12 && line.substr(11, 2) == "] ";
    if (!banner && !line.empty() && line != " 1 FAILED TEST") kept += line + '\n';
  }
  return kept;
}

std::string SuggestTestCommand(const fs::path& file) {
  std::string command = ShellQuote((file.has_parent_path() ? file : "." / file).native());
  if (::access(file.c_str(), X_OK) != 0) command.insert(0, "bash ");
  return fmt::format(
      "If it is code to mutate, give --generate {}\nTo run it as one test, give --test-command {}",
      ShellQuote(file.native()), ShellQuote(command));
}

}  // namespace

GoogleTestSuite::GoogleTestSuite(const fs::path& program)
    : name_(program), program_(fs::absolute(program)) {
  std::error_code unreadable;
  if (!fs::exists(program_, unreadable)) {
    throw Error(fmt::format("{}: no such test program; build it first", name_));
  }
  if (!fs::is_regular_file(program_) || ::access(program_.c_str(), X_OK) != 0) {
    throw Error(fmt::format("{} is not a GoogleTest program: it is not an executable file.\n{}",
                            name_, SuggestTestCommand(program)));
  }
  if (!IsCompiledProgram(program_) && !WrapsGoogleTest(program_)) {
    throw Error(
        fmt::format("{} is not a GoogleTest program or a .bats file, so whelk did not run it.\n{}\n"
                    "If it only starts a GoogleTest program, add this line to it: {}",
                    name_, SuggestTestCommand(program), kWrapperComment));
  }
}

std::vector<TestCase> GoogleTestSuite::List(const RunContext& context) const {
  const ProgramRun run = RunProgram(program_, "--gtest_list_tests", context);
  if (!run.report.is_object() || run.execution.status.code != 0) {
    throw Error(fmt::format(
        "{} is not a GoogleTest program, or could not start: --gtest_list_tests gave no list "
        "(status {})\n{}{}",
        name_, run.execution.status.code, Indent(LastLines(run.execution.err, 10), "  "),
        SuggestTestCommand(name_)));
  }
  std::vector<TestCase> tests;
  ForEachTest(run.report, [&](const std::string& suite, const Json& test) {
    const std::string name = test.value("name", "");
    tests.push_back({.id = suite + "." + name,
                     .names = NamesOf(suite, name, test.contains("type_param")),
                     .file = test.value("file", ""),
                     .line = test.value("line", std::size_t{0})});
  });
  return tests;
}

TestResult GoogleTestSuite::Run(const std::vector<TestCase>& tests,
                                const RunContext& context) const {
  const auto start = RealClock::now();
  std::vector<std::string> ids(tests.size());
  std::ranges::transform(tests, ids.begin(), &TestCase::id);
  const ProgramRun run = RunProgram(program_, "--gtest_filter=" + Join(ids, ":"), context);
  TestResult result = ResultOf(run);
  result.output = WithoutBanners(run.execution.out) + run.execution.err;
  result.duration = RealClock::now() - start;
  if (result.outcome == Outcome::kCrashed) {
    result.output = Indent(result.output, "") +
                    fmt::format("{} ended with status {}\n", name_, run.execution.status.code);
  }
  return result;
}

}  // namespace whelk
