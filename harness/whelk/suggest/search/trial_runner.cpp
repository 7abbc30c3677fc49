#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <whelk/suggest/search/trial_runner.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kObserver =
#include <observe.sh.inc>
    ;

// Two threads may compute the same value, and then both return the first.
template <typename Map>
auto Remembered(std::mutex& mutex, Map& known, const typename Map::key_type& key,
                const auto& compute) {
  std::unique_lock lock(mutex);
  if (const auto found = known.find(key); found != known.end()) return found->second;
  lock.unlock();
  auto value = compute();
  lock.lock();
  return known.emplace(key, std::move(value)).first->second;
}

}  // namespace

const BaseTest* TrialRunner::BaseOf(std::size_t test) {
  const TestCase& listed = executor_.catalog().AsListed(test);
  const std::scoped_lock lock(mutex_);
  if (!files_.contains(listed.file)) {
    files_.try_emplace(listed.file, listed.file,
                       ReadFile(executor_.setup().project.root / listed.file));
  }
  if (!bases_.contains(test)) bases_[test] = BaseTest::Read(files_.at(listed.file), listed.line);
  return bases_[test] ? &*bases_[test] : nullptr;
}

std::chrono::nanoseconds TrialRunner::LimitFor(std::size_t test, std::size_t worker) {
  return TimeLimit(executor_.Baseline(test, worker), executor_.setup().project, /*generated=*/true);
}

RunRequest TrialRunner::RequestFor(std::size_t test, const std::string& body, std::size_t worker) {
  const TestCase& listed = executor_.catalog().AsListed(test);
  return {.suite = &executor_.catalog().SuiteOf(test),
          .tests = {listed},
          .time_limit = LimitFor(test, worker),
          .files = {{listed.file, BaseOf(test)->FileWith(body)}}};
}

Trace TrialRunner::TraceOf(std::size_t test, std::size_t statements, std::size_t worker) {
  return Remembered(mutex_, traces_, {test, statements}, [&] {
    RunRequest request = RequestFor(test, BaseOf(test)->SetUp(statements) + ":\n", worker);
    request.probed = &coverage_.sources();
    return executor_.runner().Run(request, worker).trace;
  });
}

std::optional<std::size_t> TrialRunner::FindAction(std::size_t test, const Candidate& candidate,
                                                   std::size_t worker) {
  // The smallest number of statements that reaches the mutant is from `low` to `high`.
  std::size_t low = 0;
  std::size_t high = BaseOf(test)->statements().size();
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (coverage_.Reaches(TraceOf(test, middle, worker), candidate)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low == 0 ? std::nullopt : std::optional(low - 1);
}

Trial TrialRunner::Observe(const Draft& draft, const Mutant* mutant, const fs::path& directory,
                           std::size_t worker) {
  WriteFile(directory / "observe.sh", kObserver);
  WriteFile(directory / "tools", Join(draft.inputs->tools, "\n") + '\n');
  const std::set<std::string> familiar = VariablesIn(draft.Steps());
  std::set<std::string> names = VariablesIn(Join(TopLevelCode(draft.base->file()), "\n"));
  names.insert(familiar.begin(), familiar.end());
  names.insert(draft.inputs->environment_variables.begin(),
               draft.inputs->environment_variables.end());
  names.insert({"BATS_CWD", "BATS_TEST_DIRNAME", "BATS_TEST_TMPDIR", "BATS_TMPDIR"});
  const std::string body =
      fmt::format("bats_load_library whelk\n{0}. {1}/observe.sh\n{2}whelk__observe {1} {3}\n",
                  draft.Steps(virtual_time_ ? "whelk__start=$(command -p date +%s)" : ""),
                  ShellQuote(directory.native()), draft.under_errexit ? "status=0 output=\n" : "",
                  fmt::join(names, " "));
  RunRequest request = RequestFor(draft.test, body, worker);
  request.mutant = mutant;
  request.writable = {directory};
  const bool passed = executor_.runner().Run(request, worker).outcome == Outcome::kPassed;
  return {passed, ReadObservation(directory, familiar)};
}

Trial TrialRunner::RunOriginal(const Draft& draft, int repeat, std::size_t worker) {
  return Remembered(mutex_, originals_, {draft.test, draft.Steps(), draft.inputs->tools, repeat},
                    [&] { return Observe(draft, nullptr, TempDir().path(), worker); });
}

Trial TrialRunner::RunMutated(const Draft& draft, const Mutant& mutant, std::size_t worker) {
  return Observe(draft, &mutant, TempDir().path(), worker);
}

Trial TrialRunner::RunRecordingPaths(const Draft& draft, const Mutant& mutant, std::size_t worker) {
  const CodeInputs& inputs = *draft.inputs;
  const TempDir directory;
  std::string words;
  for (const FileCheck& check : inputs.files) words += R"( "$PWD" )" + check.word;
  Mutant recording = mutant;
  recording.edit = {inputs.checks_begin, inputs.checks_end,
                    fmt::format(R"({{ printf '%s\000'{} >>{}/checked; {}; }})", words,
                                ShellQuote(directory.path().native()),
                                mutant.source->substr(inputs.checks_begin,
                                                      inputs.checks_end - inputs.checks_begin))};
  return Observe(draft, &recording, directory.path(), worker);
}

bool TrialRunner::IsMadeBySetUp(const fs::path& path, Draft draft, std::size_t worker) {
  draft.action = {.words = {":"}};
  draft.condition = {};
  const std::optional<Observation> seen = RunOriginal(draft, 1, worker).seen;
  return seen && std::ranges::any_of(seen->written_in_project, [&](const fs::path& written) {
           return IsWithin(path, written) &&
                  !fs::exists(fs::symlink_status(executor_.setup().project.root / written));
         });
}

}  // namespace whelk::suggest
