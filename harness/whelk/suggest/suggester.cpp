#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <whelk/suggest/file_checker.hpp>
#include <whelk/suggest/search/fault_search.hpp>
#include <whelk/suggest/search/test_search.hpp>
#include <whelk/suggest/suggested_file.hpp>
#include <whelk/suggest/suggester.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace fs = std::filesystem;
namespace {

constexpr int kRequiredPasses = 3;
constexpr std::size_t kMostOtherTests = 2;

// For some guards, whelk cannot know whether a test triggers them.
bool IsWorthTrying(const Survivor& survivor) {
  return survivor.kind == SurvivalKind::kNeverTriggered ||
         IsOneOf(survivor.candidate->mutant.operator_name,
                 "drop-guard force-condition unwrap-timeout");
}

// Drafts with the same steps become one test, with the assertions of both.
void Merge(Draft draft, std::vector<Draft>& drafts) {
  const auto same = std::ranges::find_if(drafts, [&](const Draft& other) {
    return &other.base->file() == &draft.base->file() && other.Steps() == draft.Steps();
  });
  if (same == drafts.end()) {
    drafts.push_back(std::move(draft));
    return;
  }
  same->kills.push_back(draft.kills.front());
  for (const Assertion& assertion : draft.assertions) {
    if (std::ranges::count(same->assertions, assertion.code, &Assertion::code) == 0)
      same->assertions.push_back(assertion);
  }
}

}  // namespace

class Suggester::Job {
 public:
  Job(Suggester& owner, TestExecutor& executor, const CoverageIndex& coverage)
      : owner_(owner),
        executor_(executor),
        coverage_(coverage),
        runner_(executor, coverage, owner.settings_.virtual_time),
        path_(executor.setup().project.root / owner.file_) {}

  void Run(std::vector<Survivor> survivors) {
    std::erase_if(survivors, [](const Survivor& each) { return !IsWorthTrying(each); });
    FindKillsOfTheFile(survivors);
    ForEach(survivors.size(), "survivors examined", [&](std::size_t index, std::size_t worker) {
      return Search(survivors[index], worker);
    });
    std::ranges::stable_sort(drafts_, {},
                             [](const Draft& draft) { return draft.base->file().path(); });
    Store();
    for (const Survivor& each : survivors)
      owner_.report_.entries.push_back(entries_[each.candidate]);
  }

 private:
  void ForEach(std::size_t count, std::string_view activity, const Task& task) {
    Schedule(count, executor_.setup().jobs, [&](std::size_t index, std::size_t worker) {
      return Delivery([&, index, deliver = task(index, worker)] {
        owner_.show_progress_(fmt::format("{}/{} {}", index + 1, count, activity));
        return deliver();
      });
    });
  }

  Delivery Record(const Candidate* candidate, Report::Outcome outcome, std::string text) {
    return [this, candidate, outcome, text = std::move(text)] {
      entries_[candidate] = {candidate->mutant, outcome, text};
      return true;
    };
  }

  // If the file is not among the tests of this run, its tests would otherwise be suggested again.
  void FindKillsOfTheFile(const std::vector<Survivor>& survivors) {
    const std::string text = ReadSuggestedFile(path_);
    if (text.empty() || std::ranges::count(executor_.tests(), owner_.file_, &TestCase::file) > 0)
      return;
    const FileChecker checker(owner_.file_, text, owner_.settings_, executor_);
    const auto start = RealClock::now();
    if (WentWrong(checker.Run({}, nullptr, std::chrono::minutes(10), 0))) return;
    const auto limit = TimeLimit({.duration = RealClock::now() - start}, executor_.setup().project,
                                 /*generated=*/true);
    ForEach(survivors.size(), "survivors tried with the earlier suggestions",
            [&](std::size_t index, std::size_t worker) -> Delivery {
              const Candidate* candidate = survivors[index].candidate;
              if (!Catches(checker.Run({}, &candidate->mutant, limit, worker)))
                return [] { return true; };
              return Record(candidate, Report::Outcome::kAlreadyKilled, "");
            });
    for (const auto& [candidate, entry] : entries_) already_killed_.insert(candidate);
  }

  static bool Catches(Outcome outcome) {
    return outcome == Outcome::kFailed || outcome == Outcome::kTimedOut;
  }

  Delivery Search(const Survivor& survivor, std::size_t worker) {
    const Candidate* candidate = survivor.candidate;
    if (already_killed_.contains(candidate)) return [] { return true; };
    std::vector<std::size_t> bats_tests;
    std::vector<std::size_t> other_tests;
    for (const std::size_t test : coverage_.TestOrder(*candidate)) {
      if (!coverage_.UseOf(test, *candidate).runs_statement) continue;
      const bool is_bats = executor_.catalog().SuiteOf(test).kind() == SuiteKind::kBats;
      (is_bats ? bats_tests : other_tests).push_back(test);
    }
    if (bats_tests.empty() && !other_tests.empty()) {
      other_tests.resize(std::min(other_tests.size(), kMostOtherTests));
      for (const std::size_t test : other_tests) {
        if (const auto fault = SearchForFault(*candidate, test, executor_, worker))
          return Record(candidate, Report::Outcome::kDistinguished, *fault);
      }
      return Record(candidate, Report::Outcome::kResisted, "no fault changes its status or output");
    }
    const SearchResult result =
        SearchForTest(survivor, bats_tests, owner_.settings_, runner_, worker);
    if (!result.draft) return Record(candidate, Report::Outcome::kResisted, result.obstacle);
    return [this, draft = *result.draft] {
      Merge(draft, drafts_);
      return true;
    };
  }

  // Returns the mutants that the test kills, or none if it does not always pass on the original.
  std::vector<const Candidate*> Check(const Draft& draft, const std::string& title,
                                      const FileChecker& checker, std::size_t worker) {
    // The file may have several shells.
    const auto limit = 3 * runner_.LimitFor(draft.test, worker);
    for (int pass = 0; pass < kRequiredPasses; ++pass) {
      if (checker.Run(title, nullptr, limit, worker) != Outcome::kPassed) return {};
    }
    std::vector<const Candidate*> kills = draft.kills;
    std::erase_if(kills, [&](const Candidate* each) {
      return !Catches(checker.Run(title, &each->mutant, limit, worker));
    });
    return kills;
  }

  // Checks the drafts in the text that will be stored. Returns false if it had to remove any.
  bool CheckAll(const FileText& file) {
    const FileChecker checker(owner_.file_, file.text, owner_.settings_, executor_);
    std::vector<Draft> kept;
    bool all_hold = true;
    ForEach(drafts_.size(), "new tests checked", [&](std::size_t index, std::size_t worker) {
      const std::string& title = file.titles[index];
      return Delivery([&, index, title, kills = Check(drafts_[index], title, checker, worker)] {
        for (const Candidate* each : drafts_[index].kills) {
          Record(each, Report::Outcome::kResisted,
                 "the test that was found does not hold in the new file")();
        }
        for (const Candidate* each : kills) Record(each, Report::Outcome::kKilled, title)();
        all_hold = all_hold && kills == drafts_[index].kills;
        if (kills.empty()) return true;
        kept.push_back(drafts_[index]);
        kept.back().kills = kills;
        return true;
      });
    });
    drafts_ = std::move(kept);
    return all_hold;
  }

  // The user may edit the file meanwhile.
  void Store() {
    while (!drafts_.empty()) {
      const std::string existing = ReadSuggestedFile(path_);
      const FileText file = AppendDrafts(existing, drafts_, owner_.file_);
      if (!CheckAll(file) || ReadSuggestedFile(path_) != existing) continue;
      fs::create_directories(path_.parent_path());
      ReplaceFile(path_, file.text);
      return;
    }
  }

  Suggester& owner_;
  TestExecutor& executor_;
  const CoverageIndex& coverage_;
  TrialRunner runner_;
  fs::path path_;
  std::set<const Candidate*> already_killed_;
  std::vector<Draft> drafts_;
  std::map<const Candidate*, Report::Entry> entries_;
};

Suggester::Suggester(const fs::path& file, const fs::path& root, bats::WorkerSettings settings,
                     ShowProgress show_progress)
    : settings_(std::move(settings)), show_progress_(std::move(show_progress)), report_{file} {
  const fs::path real = fs::weakly_canonical(fs::absolute(file));
  if (real.extension() != ".bats")
    throw Error("--suggest needs a file name that ends in .bats, not " + file.string());
  if (!IsWithin(real, root)) {
    throw Error(
        fmt::format("--suggest: {} is outside the project {}, where its tests cannot be checked",
                    file.string(), root.string()));
  }
  ReadSuggestedFile(file);
  file_ = real.lexically_relative(root);
  if (fs::path& prelude = settings_.prelude; !prelude.empty())
    prelude = WithinProject({.files = {fs::absolute(prelude)}}, root).files.front();
}

void Suggester::Run(const std::vector<Survivor>& survivors, TestExecutor& executor,
                    const CoverageIndex& coverage) {
  Job(*this, executor, coverage).Run(survivors);
}

}  // namespace whelk::suggest
