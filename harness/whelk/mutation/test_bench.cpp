#include <whelk/mutation/test_bench.hpp>

namespace whelk {
namespace fs = std::filesystem;

TestBench::TestBench(const fs::path& root, std::span<const std::unique_ptr<Suite>> suites)
    : root_(root), blueprint_(DrawBlueprint(root)) {
  std::map<std::string, std::size_t> uses;
  for (const std::unique_ptr<Suite>& suite : suites) {
    for (TestCase& test : suite->List({.root = FreshWorkspace(0).root()})) {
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

std::vector<std::size_t> TestBench::Find(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::vector<std::size_t>{} : found->second;
}

std::vector<std::string> TestBench::Names() const {
  std::vector<std::string> names;
  names.reserve(by_name_.size());
  for (const auto& [name, tests] : by_name_) names.push_back(name);
  return names;
}

bool TestBench::CanMutate(const fs::path& file) const {
  const auto entry = blueprint_.find("./" + file.string());
  return entry != blueprint_.end() && entry->second.kind == BlueprintEntry::Kind::kCopy;
}

TestResult TestBench::Baseline(std::size_t test, std::size_t worker) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = baselines_.find(test); known != baselines_.end()) return known->second;
  }
  const Listed& listed = listed_[test];
  TestResult result = listed.suite->Run(listed.test, {.root = FreshWorkspace(worker).root()});
  if (result.outcome == Outcome::kPassed) result.output.clear();
  const std::lock_guard lock(mutex_);
  return baselines_.emplace(test, result).first->second;
}

TestResult TestBench::Run(std::size_t test, const Mutant& mutant,
                          std::chrono::nanoseconds time_limit, std::size_t worker) {
  Workspace& workspace = FreshWorkspace(worker);
  workspace.Overwrite(mutant.file, mutant.edit.ApplyTo(*mutant.source));
  return listed_[test].suite->Run(listed_[test].test, {workspace.root(), time_limit});
}

Workspace& TestBench::FreshWorkspace(std::size_t worker) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<Workspace>& workspace = workspaces_[worker];
  lock.unlock();
  if (workspace) {
    workspace->Restore();
  } else {
    workspace = std::make_unique<Workspace>(blueprint_, root_.filename());
  }
  return *workspace;
}

}  // namespace whelk
