#include <unistd.h>

#include <algorithm>
#include <random>
#include <ranges>

#include <fmt/format.h>

#include <whelk/mutation/cache/result_cache.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using std::chrono::nanoseconds;

// How much of the end of a test's output is stored.
constexpr std::size_t kOutputKept = 2048;

std::string NewToken() {
  std::random_device random;
  return fmt::format("{:x}-{:x}", random(), random());
}

// Time limits follow measured durations, so they differ a little from one run to the next.
bool HoldsWithin(const TestResult& stored, nanoseconds stored_limit, nanoseconds limit) {
  if (stored.outcome == Outcome::kTimedOut) return stored_limit * 2 >= limit;
  return stored.duration <= limit;
}

}  // namespace

ResultCache::ResultCache(const ExecutorSetup& setup, const WorkspaceRunner& runner)
    : root_(setup.project.root), runner_(runner) {
  if (setup.cache_home.empty()) return;
  reports_ = KnownReports(setup.cache_home, root_);
  const auto machine = machine_.DigestOfMachine(runner.outside(), reports_);
  if (!machine) return;
  const std::string settings =
      fmt::format("{} {} {}", setup.confinement->name(), setup.project.max_memory,
                  setup.project.min_timeout.value_or(nanoseconds()).count());
  directory_ = OpenCacheGeneration(setup.cache_home, Digest(*machine + settings));
  for (const auto& [file, text] : setup.originals) originals_digest_ += Digest(Pack({file, text}));
}

// A record is the token, and then each subject with its observation.
void ResultCache::Validate(const RunRequest& request, const TestRun& unmutated) {
  if (directory_.empty()) return;
  const fs::path record = RecordOf(request, request.tests.front());
  const std::scoped_lock lock(mutex_);
  const auto [found, first] = tests_.try_emplace(record);
  TestState& test = found->second;
  if (!first && test.token.empty()) return;
  if (request.probed == nullptr) {
    test.observed.merge(ObserveOutcome(unmutated, runner_.manifest()));
    test.opens = unmutated.use.opened;
  } else {
    test.observed.merge(
        ObserveCoverage(*request.probed, unmutated.trace, Inputs(), test.functions));
    test.has_coverage = unmutated.outcome == Outcome::kPassed;
    for (const auto& [path, file] : request.probed->files()) {
      if (!unmutated.trace.read.contains(file.first_probe))
        test.executed.insert("./" + path.string());
    }
  }

  const std::vector<std::string> stored = ReadCacheFile(record);
  Observations earlier;
  for (std::size_t at = 1; at + 1 < stored.size(); at += 2) earlier[stored[at]] = stored[at + 1];
  Observations merged = test.observed;
  if (!stored.empty() && MergeObservations(earlier, merged)) {
    test.token = stored.front();
    if (merged == earlier) return;
  } else {
    test.token = NewToken();
    merged = test.observed;
  }
  std::vector<std::string> fields{test.token};
  for (const auto& [subject, value] : merged) fields.insert(fields.end(), {subject, value});
  WriteCacheFile(record, fields);
}

void ResultCache::Forget(const RunRequest& request) {
  if (directory_.empty()) return;
  const fs::path record = RecordOf(request, request.tests.front());
  const std::scoped_lock lock(mutex_);
  tests_[record].token.clear();
  ::unlink(record.c_str());
}

// An entry is the opened files, whether others may have been opened, the scripts that were only
// executed, the digest of the inputs, the result and its time limit.
std::optional<TestRun> ResultCache::Find(const RunRequest& request) {
  if (directory_.empty()) return std::nullopt;
  const std::vector<std::string> entry = ReadCacheFile(EntryOf(request));
  if (entry.size() != 6) return std::nullopt;
  const auto names = [&](std::size_t field) {
    return Unpack(entry[field]).value_or(std::vector<std::string>{});
  };
  ProjectUse use{.files = {.unknown = !entry[1].empty()}};
  for (const std::string& name : names(0)) use.files.opened.try_emplace(name);
  for (const std::string& name : names(2)) use.executed.insert(name);
  const std::optional<TestResult> result = UnpackResult(entry[4]);
  const nanoseconds limit(ParseNumber<nanoseconds::rep>(entry[5]).value_or(0));
  if (!result || !HoldsWithin(*result, limit, request.time_limit) ||
      !std::ranges::includes(ExecutedScripts(request, use.files), use.executed) ||
      DigestOfInputs(request, use) != entry[3]) {
    return std::nullopt;
  }
  TestRun run{*result};
  run.cached = true;
  return run;
}

void ResultCache::Store(const RunRequest& request, TestRun run) {
  if (directory_.empty() || run.outcome == Outcome::kCrashed ||
      run.doubt != TestRun::Doubt::kNone) {
    return;
  }
  ProjectUse use{.files = std::move(run.use)};
  const TreeManifest& manifest = runner_.manifest();
  std::erase_if(use.files.opened, [&](const auto& file) { return !manifest.contains(file.first); });
  // The report of an unenforced check has a line number, which a comment can change.
  if (run.unenforced.empty()) use.executed = ExecutedScripts(request, use.files);
  const std::optional<std::string> digest = DigestOfInputs(request, use);
  if (!digest) return;
  run.output.erase(0, run.output.size() - std::min(run.output.size(), kOutputKept));
  const auto opened = std::views::keys(use.files.opened);
  WriteCacheFile(EntryOf(request),
                 {Pack({opened.begin(), opened.end()}), use.files.unknown ? "unknown" : "",
                  Pack({use.executed.begin(), use.executed.end()}), *digest, PackResult(run),
                  std::to_string(request.time_limit.count())});
}

fs::path ResultCache::RecordOf(const RunRequest& request, const TestCase& test) const {
  return directory_ / Digest(Pack({machine_.WithoutRoot(request.suite->identity()), test.id}));
}

// A newer result of the same tests and mutant replaces the older one.
fs::path ResultCache::EntryOf(const RunRequest& request) const {
  std::vector<std::string> key{machine_.WithoutRoot(request.suite->identity()),
                               "mutant " + request.mutant->id};
  for (const TestCase& test : request.tests) key.push_back(test.id);
  return directory_ / Digest(Pack(key));
}

// A run that opens a source more often than its tests did unmutated may have read it as text.
std::set<std::string> ResultCache::ExecutedScripts(const RunRequest& request, const TreeUse& use) {
  std::set<std::string> scripts;
  if (use.unknown || !request.mutant->generated()) return scripts;
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, opens] : use.opened) {
    bool executed = true;
    bool is_test_file = false;
    std::size_t usual_opens = 0;
    for (const TestCase& test : request.tests) {
      TestState& state = tests_.at(RecordOf(request, test));
      is_test_file = is_test_file || (name.ends_with(".bats") && name == "./" + test.file.string());
      executed = executed && state.has_coverage &&
                 (name.ends_with(".bats") || state.executed.contains(name));
      usual_opens += state.opens.contains(name) ? state.opens.at(name) : 0;
    }
    // whelk itself opens a .bats file once.
    if (name.ends_with(".bats")) usual_opens = is_test_file ? 1 : 0;
    if (executed && usual_opens > 0 && opens <= usual_opens) scripts.insert(name);
  }
  return scripts;
}

std::optional<std::string> ResultCache::DigestOfInputs(const RunRequest& request, ProjectUse use) {
  const Mutant& mutant = *request.mutant;
  // The id of a generated mutant identifies its place, which does not move with other code.
  std::vector<std::string> facts{
      originals_digest_, request.after_earlier_tests ? "in order" : "", mutant.file,
      mutant.generated() ? mutant.edit.replacement : mutant.edit.ApplyTo(*mutant.source)};
  for (const TestCase& test : request.tests) {
    const std::scoped_lock lock(mutex_);
    const auto state = tests_.find(RecordOf(request, test));
    if (state == tests_.end() || state->second.token.empty()) return std::nullopt;
    facts.push_back(state->second.token);
    use.functions.insert(state->second.functions.begin(), state->second.functions.end());
    if (!request.after_earlier_tests) use.test_lines.insert(test.line);
  }
  use.program = request.suite->program();
  use.suite_text = request.suite->identity();
  ProjectInputs& inputs = Inputs();
  const std::string source = ContentName(runner_.manifest(), "./" + mutant.file.string());
  if (use.executed.contains(source)) {
    for (const IndexedPart& part : inputs.PartsOf(source)) {
      if (part.begin <= mutant.edit.begin && mutant.edit.begin < part.end)
        use.functions.insert(part.name);
    }
  }
  const std::optional<std::string> files = inputs.DigestOf(use);
  if (!files) return std::nullopt;
  return Digest(Pack(facts) + *files);
}

ProjectInputs& ResultCache::Inputs() {
  const TreeManifest& manifest = runner_.manifest();
  const std::scoped_lock lock(inputs_mutex_);
  return inputs_.try_emplace(&manifest, root_, machine_, manifest, reports_).first->second;
}

}  // namespace whelk
