#include <unistd.h>

#include <algorithm>
#include <random>
#include <ranges>

#include <fmt/format.h>

#include <whelk/mutation/cache/machine_inputs.hpp>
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

// What unmutated runs of a test have shown, by subject.
using Observations = std::map<std::string, std::string>;

// In an observation, stands for a probe that was not in the source.
constexpr char kNotObserved = '?';

// Leaves out the files that the test created, whose names may be random.
std::vector<std::string> OpenedEntries(const TreeUse& use, const TreeManifest& manifest) {
  std::vector<std::string> names;
  for (const std::string& name : std::views::keys(use.opened)) {
    if (manifest.contains(name)) names.push_back(name);
  }
  return names;
}

Observations Observe(const RunRequest& request, const TestRun& run, const TreeManifest& manifest) {
  if (request.probed == nullptr) {
    return {{"outcome", fmt::format("{} {}", static_cast<int>(run.outcome), run.unenforced.size())},
            {"opened", Digest(Pack(OpenedEntries(run.use, manifest)))}};
  }
  Observations coverage;
  for (const auto& [path, file] : request.probed->files()) {
    // An edit to a source that the test does not run must not discard its results.
    if (!run.trace.hits.contains(file.first_probe + Probes::kLoaded)) continue;
    std::string hits(file.probes.size(), kNotObserved);
    for (const std::size_t probe : file.wanted) {
      hits[probe] = run.trace.hits.contains(file.first_probe + probe) ? '1' : '0';
    }
    coverage["coverage of " + path.string()] = Digest(file.probes.source()) + hits;
  }
  return coverage;
}

// Adds `earlier` to `now`. Returns false if they contradict each other.
bool Merge(const Observations& earlier, Observations& now) {
  for (const auto& [subject, before] : earlier) {
    std::string& value = now.try_emplace(subject, before).first->second;
    if (value.size() != before.size()) return false;
    for (std::size_t at = 0; at < value.size(); ++at) {
      if (value[at] == kNotObserved) value[at] = before[at];
      if (before[at] != kNotObserved && before[at] != value[at]) return false;
    }
  }
  return true;
}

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

ResultCache::ResultCache(const ExecutorSetup& setup, const TreeManifest& manifest,
                         const std::set<fs::path>& outside)
    : manifest_(manifest) {
  if (setup.cache_home.empty()) return;
  const Project& project = setup.project;
  std::set<fs::path> reports = KnownReports(setup.cache_home, project.root);
  const auto machine = DigestOfMachine(CurrentEnvironment(), outside, reports);
  if (!machine) return;
  const std::string settings =
      fmt::format("{} {} {}", setup.confinement->name(), project.max_memory,
                  project.min_timeout.value_or(nanoseconds()).count());
  directory_ = OpenCacheGeneration(setup.cache_home, project.root, Digest(*machine + settings));
  inputs_.emplace(project.root, manifest, std::move(reports));
  for (const auto& [file, text] : setup.originals) originals_digest_ += Digest(Pack({file, text}));
}

// A record is the token, and then each subject with its observation.
void ResultCache::Validate(const RunRequest& request, const TestRun& unmutated) {
  if (directory_.empty()) return;
  const fs::path record = RecordOf(request, request.tests.front());
  const std::scoped_lock lock(mutex_);
  const auto [token, first] = tokens_.try_emplace(record);
  if (!first && token->second.empty()) return;

  const std::vector<std::string> stored = ReadCacheFile(record);
  Observations earlier;
  for (std::size_t at = 1; at + 1 < stored.size(); at += 2) earlier[stored[at]] = stored[at + 1];
  const Observations now = Observe(request, unmutated, manifest_);
  Observations merged = now;
  if (!stored.empty() && Merge(earlier, merged)) {
    token->second = stored.front();
    if (merged == earlier) return;
  } else {
    token->second = NewToken();
    merged = now;
    // The run without probes came first, and its observations are still true.
    if (request.probed != nullptr) {
      for (const char* subject : {"outcome", "opened"}) merged.insert(earlier.extract(subject));
    }
  }
  std::vector<std::string> fields{token->second};
  for (const auto& [subject, value] : merged) fields.insert(fields.end(), {subject, value});
  WriteCacheFile(record, fields);
}

void ResultCache::Forget(const RunRequest& request) {
  if (directory_.empty()) return;
  const fs::path record = RecordOf(request, request.tests.front());
  const std::scoped_lock lock(mutex_);
  tokens_[record].clear();
  ::unlink(record.c_str());
}

// An entry is the opened files, whether others may have been opened, the digest of the inputs, the
// result and its time limit.
std::optional<TestRun> ResultCache::Find(const RunRequest& request) {
  if (directory_.empty()) return std::nullopt;
  const std::vector<std::string> entry = ReadCacheFile(EntryOf(request));
  if (entry.size() != 5) return std::nullopt;
  TreeUse use{.unknown = !entry[1].empty()};
  for (const std::string& name : Unpack(entry[0]).value_or(std::vector<std::string>{})) {
    use.opened.try_emplace(name);
  }
  const std::optional<TestResult> result = UnpackResult(entry[3]);
  const nanoseconds limit(ParseNumber<nanoseconds::rep>(entry[4]).value_or(0));
  if (!result || !HoldsWithin(*result, limit, request.time_limit) ||
      DigestOfInputs(request, use) != entry[2]) {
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
  std::erase_if(run.use.opened, [&](const auto& file) { return !manifest_.contains(file.first); });
  const std::optional<std::string> digest = DigestOfInputs(request, run.use);
  if (!digest) return;
  run.output.erase(0, run.output.size() - std::min(run.output.size(), kOutputKept));
  WriteCacheFile(EntryOf(request),
                 {Pack(OpenedEntries(run.use, manifest_)), run.use.unknown ? "unknown" : "",
                  *digest, PackResult(run), std::to_string(request.time_limit.count())});
}

fs::path ResultCache::RecordOf(const RunRequest& request, const TestCase& test) const {
  return directory_ / Digest(Pack({request.suite->identity(), test.id}));
}

// A newer result of the same tests and mutant replaces the older one.
fs::path ResultCache::EntryOf(const RunRequest& request) const {
  std::vector<std::string> key{request.suite->identity(), "mutant " + request.mutant->id};
  for (const TestCase& test : request.tests) key.push_back(test.id);
  return directory_ / Digest(Pack(key));
}

std::optional<std::string> ResultCache::DigestOfInputs(const RunRequest& request,
                                                       const TreeUse& use) {
  const Mutant& mutant = *request.mutant;
  std::vector<std::string> facts{originals_digest_, request.after_earlier_tests ? "in order" : "",
                                 mutant.file, Digest(mutant.edit.ApplyTo(*mutant.source))};
  for (const TestCase& test : request.tests) {
    const std::scoped_lock lock(mutex_);
    const auto token = tokens_.find(RecordOf(request, test));
    if (token == tokens_.end() || token->second.empty()) return std::nullopt;
    facts.push_back(token->second);
  }
  const std::optional<std::string> files = inputs_->DigestOf(use, request.suite->program());
  if (!files) return std::nullopt;
  return Digest(Pack(facts) + *files);
}

}  // namespace whelk
