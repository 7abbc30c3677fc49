#include <whelk/mutation/test_executor.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

using std::chrono::nanoseconds;

// Of the end of what a test prints under a mutant.
constexpr std::size_t kOutputKept = 2048;

// What the copies do not hold, though tests may read it.
std::set<fs::path> OutsideOf(const TreeManifest& manifest, const Project& project) {
  std::set<fs::path> outside(project.readable.begin(), project.readable.end());
  std::error_code dangling;
  for (const auto& [name, entry] : manifest) {
    if (entry.kind != TreeEntry::Kind::kLink || !entry.data.starts_with('/')) continue;
    if (fs::is_regular_file(entry.data, dangling) || fs::is_directory(entry.data, dangling)) {
      outside.insert(fs::canonical(entry.data));
    }
  }
  return outside;
}

// An entry is the result, the time limit that it had, and the trace.
std::optional<TestRun> Recall(const std::optional<std::string>& entry, nanoseconds limit) {
  const auto fields = Unpack(entry.value_or("")).value_or(std::vector<std::string>{});
  if (fields.size() != 3) return std::nullopt;
  const std::optional<TestResult> result = UnpackResult(fields[0]);
  const std::optional<Trace> trace = Trace::Unpack(fields[2]);
  if (!result || !trace) return std::nullopt;
  const nanoseconds had(ParseNumber<nanoseconds::rep>(fields[1]).value_or(0));
  const bool valid = result->outcome == Outcome::kTimedOut
                         ? had >= limit
                         : had <= limit || result->duration <= limit;
  if (!valid) return std::nullopt;
  return TestRun{*result, /*cached=*/true, *trace};
}

}  // namespace

TestExecutor::TestExecutor(ExecutorSetup setup)
    : setup_(std::move(setup)),
      manifest_(ScanTree(setup_.project.root, setup_.cache_home)),
      outside_(OutsideOf(manifest_, setup_.project)),
      readable_(BorrowedObjects(manifest_)),
      cache_(setup_.cache_home, setup_.project.root, manifest_, outside_,
             setup_.confinement->name() + std::to_string(setup_.project.max_memory)) {
  readable_.insert(readable_.end(), outside_.begin(), outside_.end());
  readable_.push_back(setup_.project.root);
  for (const auto& suite : setup_.suites) {
    const std::optional<fs::path> program = suite->program();
    if (!program) continue;
    const fs::path folder = fs::canonical(*program).parent_path();
    // It may need the libraries of its build tree.
    const bool in_tree = fs::exists(folder.parent_path() / "CMakeCache.txt");
    readable_.insert(readable_.end(), {*program, in_tree ? folder.parent_path() : *program});
  }

  std::map<std::string, std::size_t> uses;
  std::set<std::string> seen;
  for (const auto& suite : setup_.suites) {
    for (TestCase& test : List(*suite)) {
      // A .bats file may be given both by itself and by its folder.
      if (!suite->program() && !seen.insert(test.id).second) continue;
      ++uses[test.id];
      listed_.push_back({suite.get(), std::move(test)});
    }
  }
  for (auto [suite, test] : listed_) {
    if (uses[test.id] > 1) {
      test.id = suite->name() + "::" + test.id;
      test.names.push_back(test.id);
    }
    for (const std::string& name : test.names) by_name_[name].push_back(tests_.size());
    tests_.push_back(std::move(test));
  }
}

std::vector<TestCase> TestExecutor::List(const Suite& suite) {
  const ResultCache::Key key = KeyFor(suite, "list");
  if (const auto packed = cache_.Find(key)) {
    if (auto tests = UnpackTests(*packed)) return *tests;
  }
  Workspace& workspace = WorkspaceOf(0);
  workspace.Prepare(setup_.originals);
  const TempDir scratch;
  std::vector<TestCase> tests = suite.List(ContextFor(workspace, scratch.path()));
  cache_.Store(key, PackTests(tests), workspace.TakeUse());
  return tests;
}

std::vector<std::size_t> TestExecutor::Find(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::vector<std::size_t>{} : found->second;
}

std::string TestExecutor::FaultOfName(const std::string& name) const {
  if (const std::vector<std::size_t> found = Find(name); !found.empty()) {
    // The instances of a GoogleTest test are one test, but the titles of two files are not.
    const TestCase& first = tests_[found.front()];
    const TestCase& last = tests_[found.back()];
    if (first.file == last.file || listed_[found.front()].suite->program()) return {};
    return "several tests are called `" + name + "`; say which, as in `" + first.id + "` or `" +
           last.id + '`';
  }
  std::vector<std::string> names;
  names.reserve(by_name_.size());
  for (const auto& [known, tests] : by_name_) names.push_back(known);
  const auto nearest = Nearest(name, names);
  return "no test is called `" + name + '`' + (nearest ? "; did you mean `" + *nearest + "`?" : "");
}

std::string TestExecutor::DigestOfTests() const {
  std::set<fs::path> files;
  for (const TestCase& test : tests_) files.insert(setup_.project.root / test.file);
  // Helpers most often lie beside them.
  std::set<fs::path> folders;
  for (const fs::path& file : files) folders.insert(file.parent_path());
  for (const auto& [name, entry] : manifest_) {
    const fs::path file = (setup_.project.root / name).lexically_normal();
    if (name.ends_with(".bash") && folders.contains(file.parent_path())) files.insert(file);
  }
  std::string digests;
  for (const fs::path& file : files) {
    if (IsWithin(file, setup_.project.root)) digests += Digest(ReadExcerpt(file, 1U << 26));
  }
  return Digest(digests);
}

bool TestExecutor::CanMutate(const fs::path& file) const {
  const auto entry = manifest_.find("./" + file.string());
  return entry != manifest_.end() && entry->second.kind == TreeEntry::Kind::kCopy;
}

TestRun TestExecutor::Baseline(std::size_t test, std::size_t worker) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = baselines_.find(test); known != baselines_.end()) return known->second;
  }
  TestRun result = Run({test}, Variant{}, worker);
  bool needs_earlier = false;
  if (result.outcome == Outcome::kFailed && !listed_[test].suite->program() && test > 0 &&
      tests_[test - 1].file == tests_[test].file) {
    const TestRun in_order = Run({test}, Variant{.after_earlier_tests = true}, worker);
    needs_earlier = !WentWrong(in_order.outcome);
    if (needs_earlier) result = in_order;
  }
  const std::scoped_lock lock(mutex_);
  if (needs_earlier) need_earlier_tests_.insert(test);
  return baselines_.emplace(test, result).first->second;
}

bool TestExecutor::NeedsEarlierTests(std::size_t test) {
  const std::scoped_lock lock(mutex_);
  return need_earlier_tests_.contains(test);
}

TestRun TestExecutor::Run(std::size_t test, const Mutant& mutant, nanoseconds time_limit,
                          std::size_t worker) {
  return RunTogether({test}, mutant, time_limit, worker);
}

bool TestExecutor::MayRunTogether(std::size_t test, std::size_t other) {
  return listed_[test].suite == listed_[other].suite && !NeedsEarlierTests(test) &&
         !NeedsEarlierTests(other);
}

TestRun TestExecutor::RunTogether(const std::vector<std::size_t>& tests, const Mutant& mutant,
                                  nanoseconds time_limit, std::size_t worker) {
  return Run(tests, {.name = "mutant " + mutant.id, .time_limit = time_limit, .mutant = &mutant},
             worker);
}

TestRun TestExecutor::Run(std::size_t test, const ProbedSources& sources, nanoseconds time_limit,
                          std::size_t worker) {
  return Run({test}, Variant{.name = "probed", .time_limit = time_limit, .probed = &sources},
             worker);
}

TestRun TestExecutor::Run(const std::vector<std::size_t>& tests, Variant variant,
                          std::size_t worker) {
  ThrowIfInterrupted();
  variant.after_earlier_tests = variant.after_earlier_tests || NeedsEarlierTests(tests.front());
  const Suite& suite = *listed_[tests.front()].suite;
  std::vector<TestCase> cases;
  std::vector<std::string> what{variant.name, variant.after_earlier_tests ? "in order" : ""};
  for (const std::size_t test : tests) what.push_back(cases.emplace_back(listed_[test].test).id);
  ResultCache::Key key = KeyFor(suite, Pack(what));
  if (const Mutant* mutant = variant.mutant) {
    key.with += Digest(Pack({mutant->file, mutant->edit.ApplyTo(*mutant->source)}));
  }
  if (variant.probed != nullptr) key.with += variant.probed->digest();
  if (auto known = Recall(cache_.Find(key), variant.time_limit)) return *known;
  return Perform(suite, cases, variant, key, worker);
}

TestRun TestExecutor::Perform(const Suite& suite, const std::vector<TestCase>& tests,
                              const Variant& variant, const ResultCache::Key& key,
                              std::size_t worker) {
  Workspace& workspace = WorkspaceOf(worker);
  const TempDir scratch;
  RunContext context = ContextFor(workspace, scratch.path());
  context.time_limit = variant.time_limit;
  context.after_earlier_tests = variant.after_earlier_tests;

  Overlay overlay;
  if (const Mutant* mutant = variant.mutant) {
    overlay[mutant->file] = mutant->edit.ApplyTo(*mutant->source);
  } else if (variant.probed != nullptr) {
    overlay = variant.probed->Render(workspace.probe_folder());
    context.cell.writable.push_back(workspace.probe_folder());
  }
  overlay.insert(setup_.originals.begin(), setup_.originals.end());
  workspace.Prepare(overlay);

  TestRun result{suite.Run(tests, context)};
  const TreeUse use = workspace.TakeUse();
  if (variant.probed != nullptr) result.trace = variant.probed->TakeTrace(workspace, use);
  const bool baseline = variant.name.empty();
  result.output = result.outcome == Outcome::kPassed
                      ? ""
                      : ReplaceAll(result.output, workspace.root().string() + '/', "");
  if (!baseline && result.output.size() > kOutputKept) {
    result.output.erase(0, result.output.size() - kOutputKept);
  }

  // What fails unmutated is to be mended, perhaps in a way that the cache cannot see.
  ThrowIfInterrupted();
  if (!WentWrong(result.outcome) || (!baseline && result.outcome != Outcome::kCrashed)) {
    const std::string limit = std::to_string(variant.time_limit.count());
    cache_.Store(key, Pack({PackResult(result), limit, result.trace.Pack()}), use);
  }
  return result;
}

ResultCache::Key TestExecutor::KeyFor(const Suite& suite, const std::string& what) {
  ResultCache::Key key{suite.identity() + what, {}};
  if (const auto program = suite.program()) key.with = cache_.DigestOf(*program);
  for (const auto& [file, text] : setup_.originals) key.with += Digest(Pack({file, text}));
  return key;
}

RunContext TestExecutor::ContextFor(const Workspace& workspace, const fs::path& scratch) const {
  return {.root = workspace.root(),
          .original = setup_.project.root,
          .confinement = setup_.confinement.get(),
          .cell = {scratch, {workspace.root()}, readable_},
          .memory_limit = setup_.project.max_memory};
}

Workspace& TestExecutor::WorkspaceOf(std::size_t worker) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<Workspace>& workspace = workspaces_[worker];
  lock.unlock();
  if (!workspace)
    workspace = std::make_unique<Workspace>(manifest_, setup_.project.root.filename());
  return *workspace;
}

}  // namespace whelk
