#include <sys/utsname.h>

#include <utility>

#include <fmt/chrono.h>

#include <whelk/report/run/run_junit.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::string WithoutEscapes(std::string_view text) {
  std::string plain;
  for (auto at = text.find("\x1b["); at != std::string_view::npos; at = text.find("\x1b[")) {
    plain += text.substr(0, at);
    text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", at + 2), text.size() - 1) +
                       1);
  }
  return plain.append(text);
}

void AddText(std::string& text, std::span<const std::string> lines) {
  if (!text.empty() && !lines.empty()) text += '\n';
  text += WithoutEscapes(Join(lines, "\n"));
}

std::string& OutputOf(JunitCase& each) {
  return each.status == JunitCase::Status::kPassed ? each.text : each.output;
}

}  // namespace

void RunJunit::AttachLinesToLast() {
  if (!cases_.empty()) AddText(OutputOf(cases_.back()), std::exchange(lines_, {}));
}

void RunJunit::OnFile(const std::filesystem::path& file) {
  AttachLinesToLast();
  suite_ = NameFrom(base_, file);
}

void RunJunit::OnLine(const std::string& line) {
  lines_.push_back(line.starts_with("# ") ? line.substr(2) : line);
}

void RunJunit::OnResult(const TestReport& report) {
  JunitCase& added = cases_.emplace_back();
  added.suite = suite_;
  added.name = WithoutColours(report.title);
  added.duration = report.duration.value_or(std::chrono::milliseconds());
  if (report.outcome == Outcome::kSkipped) {
    added.status = JunitCase::Status::kSkipped;
    added.text = WithoutColours(report.skip_reason);
  } else if (report.failed()) {
    added.status = JunitCase::Status::kFailure;
  }
  AttachLinesToLast();
  AddText(report.failed() ? added.text : OutputOf(added), report.details);
  if (report.is_hook()) return;
  const auto [first, is_new] = case_of_test_.try_emplace(report.test_index, cases_.size() - 1);
  if (is_new) return;
  // Of a repeated test, the first failure is kept.
  JunitCase& earlier = cases_[first->second];
  if (report.failed() && earlier.status != JunitCase::Status::kFailure) earlier = std::move(added);
  cases_.pop_back();
}

void RunJunit::OnFlaky(const TestReport& report, std::size_t failures, std::size_t runs) {
  cases_[case_of_test_.at(report.test_index)].flaky = FlakyNote(failures, runs);
}

void RunJunit::OnFinish() {
  AttachLinesToLast();
  utsname machine{};
  ::uname(&machine);
  sink_(JunitXml(cases_,
                 {fmt::format("{:%FT%T}", fmt::gmtime(std::time(nullptr))), machine.nodename}));
}

}  // namespace whelk
