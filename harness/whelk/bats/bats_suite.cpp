#include <algorithm>

#include <fmt/format.h>

#include <whelk/bats/bats_suite.hpp>
#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/worker.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

bats::Sources WithinProject(bats::Sources sources, const fs::path& root) {
  const auto make_relative = [&](fs::path& file) {
    file = fs::canonical(file.parent_path()) / file.filename();
    if (!IsWithin(file, root)) {
      throw Error(
          fmt::format("{} is outside the project {}, so it would not test whelk's copy of the "
                      "code; run whelk from a directory above both",
                      file.string(), root.string()));
    }
    file = file.lexically_relative(root);
  };
  std::ranges::for_each(sources.files, make_relative);
  if (!sources.setup_suite.empty()) make_relative(sources.setup_suite);
  return sources;
}

BatsSuite::BatsSuite(const fs::path& path, const fs::path& project_root,
                     bats::WorkerSettings settings)
    : name_(path), settings_(std::move(settings)) {
  for (const std::string& shell : settings_.shells) ShellCommand(ShellNamed(shell));
  if (fs::path& prelude = settings_.prelude; !prelude.empty()) {
    if (!fs::is_regular_file(prelude))
      throw Error("the prelude " + prelude.string() + " is not a file");
    prelude = WithinProject({.files = {fs::absolute(prelude)}}, project_root).files.front();
  }
  if (!fs::exists(path)) throw Error(name_ + " does not exist");
  sources_ = WithinProject(bats::FindSources({{name_}}, /*recursive=*/true), project_root);
  if (sources_.files.empty()) throw Error(name_ + " contains no .bats file");
}

bool BatsSuite::Takes(const fs::path& path) {
  return path.extension() == ".bats" || fs::is_directory(path);
}

std::string BatsSuite::identity() const { return Pack({settings_.Packed(), sources_.setup_suite}); }

Execution BatsSuite::RunWorker(const RunContext& context, const std::string& request,
                               const std::vector<std::string>& operands) const {
  std::vector<std::string> argv{bats::Root() / bats::kWorker, request, settings_.Packed(),
                                sources_.setup_suite};
  argv.insert(argv.end(), operands.begin(), operands.end());
  return ExecuteIn(context, CommandIn(context, std::move(argv)));
}

std::vector<TestCase> BatsSuite::List(const RunContext& context) const {
  const Execution run = RunWorker(context, "list", {sources_.files.begin(), sources_.files.end()});
  if (auto tests = UnpackTests(run.out); tests && run.status.code == 0) return *tests;
  const std::string message = ReplaceAll(run.err + run.excess, context.root.string() + '/', "");
  throw Error(fmt::format("cannot list the tests of {}:\n{}", name_, Indent(message, "  ")));
}

TestResult BatsSuite::Run(const std::vector<TestCase>& tests, const RunContext& context) const {
  const auto start = RealClock::now();
  std::vector<std::string> operands = context.earlier_tests.ToWords();
  operands.insert(operands.begin(), PackTests(tests));
  const Execution run =
      RunWorker(context, context.after_earlier_tests ? "run-up-to" : "run", operands);
  TestResult result = UnpackResult(run.out).value_or(TestResult{.output = run.err});
  if (run.timed_out || !run.excess.empty()) result.outcome = Outcome::kTimedOut;
  result.excess = run.excess;
  result.duration = RealClock::now() - start;
  return result;
}

}  // namespace whelk
