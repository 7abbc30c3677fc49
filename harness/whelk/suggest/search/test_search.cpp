#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include <whelk/sandbox/missing_commands.hpp>
#include <whelk/suggest/search/test_search.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace fs = std::filesystem;
namespace {

// These bound the time that a mutant takes if no test can kill it.
constexpr std::size_t kMostBaseTests = 4;
constexpr std::size_t kMostTrials = 40;
constexpr std::size_t kMostPaths = 3;
constexpr std::size_t kMostRoundsOfStubs = 3;

Style StyleOf(const bats::TestFile& file, const bats::WorkerSettings& settings) {
  std::vector<std::string> shells =
      file.shells().empty() ? settings.shells : std::vector<std::string>{};
  for (const ShellInfo* shell : file.shells()) shells.emplace_back(shell->name);
  const auto uses = [&](std::string_view command) {
    return std::ranges::count(file.outline().statements, command,
                              &bats::Outline::Statement::command) > 0;
  };
  return {.bash = std::ranges::count(shells, "bash") == std::ssize(shells),
          .assert_success = uses("assert_success"),
          .assert_output = uses("assert_output"),
          .assert_line = uses("assert_line")};
}

// Outside confinement, a refused write would succeed. Code that succeeds without the test's path
// uses a default instead, such as a directory in the user's home.
bool MayChangeUserFiles(const Draft& draft, const Observation& seen) {
  return Contains(seen.output, "Read-only file system") ||
         Contains(seen.output, "Permission denied") ||
         (seen.status == 0 && RemovesPath(draft.condition, draft.action, seen));
}

Draft WithStubs(Draft draft, const std::vector<std::string>& tools) {
  for (const std::string& tool : tools)
    draft.condition.statements.push_back("whelk_stub " + ShellQuote(tool));
  return draft;
}

class TestSearch {
 public:
  TestSearch(const Survivor& survivor, const bats::WorkerSettings& settings, TrialRunner& runner,
             std::size_t worker)
      : survivor_(survivor),
        candidate_(*survivor.candidate),
        inputs_(std::make_shared<const CodeInputs>(FindInputs(candidate_))),
        settings_(settings),
        runner_(runner),
        worker_(worker) {}

  SearchResult Run(std::vector<std::size_t> tests) {
    // The shortest set-up without a fault gives the most readable result.
    const auto shortest = std::ranges::min_element(tests, {}, [&](std::size_t test) {
      const BaseTest* base = runner_.BaseOf(test);
      const std::string text = base != nullptr ? base->SetUp(base->statements().size()) : "";
      const std::size_t set_up = std::min(text.find("run "), text.size());
      return std::tuple(text.empty(), Contains(text, "whelk_fault"), set_up, text.size(), test);
    });
    if (shortest != tests.end()) std::rotate(tests.begin(), shortest, shortest + 1);
    std::size_t bases = 0;
    for (const std::size_t test : tests) {
      if (bases == kMostBaseTests || trials_ >= kMostTrials) break;
      const BaseTest* base = runner_.BaseOf(test);
      if (base == nullptr) continue;
      ++bases;
      const std::optional<std::size_t> index = runner_.FindAction(test, candidate_, worker_);
      if (!index) continue;
      found_action_ = true;
      Draft draft{test, base, *index, ReadAction(base->statements()[*index], base->indent()),
                  inputs_};
      const std::vector<Condition> conditions = ConditionsFor(draft);
      if (conditions.empty() && inputs_->files.empty()) break;
      for (const Condition& condition : conditions) {
        draft.condition = condition;
        if (std::optional<Draft> found = TryBothWays(draft)) return {found};
      }
    }
    return {.obstacle = Obstacle()};
  }

 private:
  std::vector<Condition> ConditionsFor(const Draft& draft) {
    std::vector<Condition> conditions;
    const auto add = [&](const std::vector<Condition>& more) {
      std::ranges::copy(more, std::back_inserter(conditions));
    };
    // The existing test may already trigger the mutant, and lack only the assertion.
    if (survivor_.kind == SurvivalKind::kNotChecked &&
        candidate_.mutant.operator_name != "unwrap-timeout") {
      conditions.emplace_back();
    }
    if (!inputs_->files.empty()) add(FileConditions(draft));
    // If a tool produces the value, its fault says more than a change of its arguments.
    const auto values = OtherValues(*inputs_, draft.action, candidate_.mutant.file.filename());
    const auto faults = ToolFaults(*inputs_, candidate_, settings_.virtual_time);
    add(inputs_->reads_directly ? values : faults);
    add(inputs_->reads_directly ? faults : values);
    return conditions;
  }

  std::vector<Condition> FileConditions(const Draft& draft) {
    const Trial trial = runner_.RunRecordingPaths(draft, candidate_.mutant, worker_);
    std::vector<Condition> conditions;
    std::set<std::string> paths;
    for (std::size_t at = 0; trial.seen && at < trial.seen->checked_paths.size(); ++at) {
      const CheckedPath& path = trial.seen->checked_paths[at];
      if (path.name.empty() || paths.size() == kMostPaths || !paths.insert(path.name).second)
        continue;
      if (!path.in_project.empty() && !runner_.IsMadeBySetUp(path.in_project, draft, worker_))
        continue;
      // The action may itself create or remove the file, so the other state is tried too.
      const bool exists = trial.seen->files.contains(path.name);
      for (const bool assumed : {exists, !exists}) {
        std::ranges::copy(OtherFiles(inputs_->files[at % inputs_->files.size()], path, assumed),
                          std::back_inserter(conditions));
      }
    }
    return conditions;
  }

  // `run` turns off `set -e`, which is all that a guard such as `|| true` protects against.
  std::optional<Draft> TryBothWays(Draft draft) {
    if (std::optional<Draft> found = Try(draft)) return found;
    draft.under_errexit = true;
    const bool needs_errexit = draft.action.uses_errexit && draft.condition.fault == "fails" &&
                               candidate_.trigger.effect == TriggerSpec::Effect::kExposesToErrexit;
    return needs_errexit ? Try(draft) : std::nullopt;
  }

  // A new path through the code may call a tool that the existing test has no stub for. The result
  // would then describe this machine rather than the code. Returns whether it added a stub.
  bool AddStubs(Draft& draft, const Observation& seen) {
    std::vector<std::string> tools = MissingCommands(seen.output);
    // The script may discard the shell's message. The calls of stubs then show what it needs.
    if (tools.empty() && !seen.missing_tools.empty()) {
      const Trial trial = runner_.RunOriginal(WithStubs(draft, seen.missing_tools), 1, worker_);
      std::ranges::copy_if(seen.missing_tools, std::back_inserter(tools), [&](const auto& tool) {
        return trial.seen && trial.seen->CallsOf(tool) > 0;
      });
    }
    draft = WithStubs(draft, tools);
    return !tools.empty();
  }

  std::optional<Draft> Try(Draft draft) {
    for (std::size_t round = 0; round <= kMostRoundsOfStubs; ++round) {
      ++trials_;
      const Trial trial = runner_.RunOriginal(draft, 1, worker_);
      if (!trial.passed || !trial.seen) break;
      if (MayChangeUserFiles(draft, *trial.seen)) {
        found_unsafe_test_ = true;
        break;
      }
      if (trial.seen->status != 127 || draft.condition.fault == "missing")
        return AddAssertions(draft, *trial.seen) ? std::optional(draft) : std::nullopt;
      if (!AddStubs(draft, *trial.seen)) break;
    }
    return std::nullopt;
  }

  // Returns false if no assertion tells the mutant from the original.
  bool AddAssertions(Draft& draft, const Observation& first) {
    tried_.insert(draft.condition.phrase);
    const Trial mutated = runner_.RunMutated(draft, candidate_.mutant, worker_);
    Style style = StyleOf(draft.base->file(), settings_);
    style.broken_tool = draft.condition.tool;

    if (!draft.under_errexit) draft.assertions = {StatusAssertion(first.status, style)};
    if (mutated.seen) {
      const Observation* seen = &*mutated.seen;
      if (draft.under_errexit || !Distinguish({&first, &first}, {seen, seen}, style)) return false;
      const Trial second = runner_.RunOriginal(draft, 2, worker_);
      const Trial again = runner_.RunMutated(draft, candidate_.mutant, worker_);
      if (!second.seen || !again.seen) return false;
      const auto assertion = Distinguish({&first, &*second.seen}, {seen, &*again.seen}, style);
      if (!assertion) return false;
      if (assertion->code != draft.assertions.front().code) draft.assertions.push_back(*assertion);
    } else if (runner_.RunMutated(draft, candidate_.mutant, worker_).seen) {
      return false;  // The first run was only slow.
    }
    draft.subject = SubjectOf(draft);
    draft.kills = {&candidate_};
    return true;
  }

  // The action names the subject, unless it is a helper of the tests or a shell.
  std::string SubjectOf(const Draft& draft) const {
    std::string name = fs::path(draft.action.words.front()).filename();
    std::erase_if(name, [](char c) { return c == '"' || c == '\''; });
    const bool is_helper = std::ranges::count(draft.base->file().outline().functions, name,
                                              &bats::Outline::Function::name) > 0;
    if (!is_helper && !Contains(name, "$") && !IsOneOf(name, ". action bash env eval sh source"))
      return name;
    return inputs_->function.name.empty() ? candidate_.mutant.file.filename().string()
                                          : inputs_->function.name;
  }

  std::string Obstacle() const {
    if (!found_action_) return "only hooks, top-level code or generated tests reach it";
    if (trials_ == 0)
      return "whelk found no tool, environment variable, argument or file to vary for it";
    if (tried_.empty() && found_unsafe_test_)
      return "each test that was tried could change your own files when it runs unconfined";
    if (tried_.empty()) return "the test does not pass on the original with any fault or input";
    return fmt::format("nothing that a test can see differs under {}",
                       Count(tried_.size(), "condition"));
  }

  const Survivor& survivor_;
  const Candidate& candidate_;
  std::shared_ptr<const CodeInputs> inputs_;
  const bats::WorkerSettings& settings_;
  TrialRunner& runner_;
  std::size_t worker_;
  bool found_action_ = false;
  bool found_unsafe_test_ = false;
  std::size_t trials_ = 0;
  // The conditions with which the original passed.
  std::set<std::string> tried_;
};

}  // namespace

SearchResult SearchForTest(const Survivor& survivor, const std::vector<std::size_t>& tests,
                           const bats::WorkerSettings& settings, TrialRunner& runner,
                           std::size_t worker) {
  return TestSearch(survivor, settings, runner, worker).Run(tests);
}

}  // namespace whelk::suggest
