#include <ranges>
#include <utility>

#include <fmt/format.h>

#include <whelk/mutation/run/test_catalog.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;

TestCatalog::TestCatalog(std::vector<Listing> listings) {
  std::map<std::string, std::size_t> uses;
  std::set<std::string> seen;
  for (Listing& listing : listings) {
    for (TestCase& test : listing.tests) {
      // A .bats file may be given both by itself and by its directory.
      if (listing.suite->kind() == SuiteKind::kBats && !seen.insert(test.id).second) continue;
      ++uses[test.id];
      listed_.push_back({listing.suite, std::move(test)});
    }
  }
  for (Listed& listed : std::exchange(listed_, {})) {
    const Suite* suite = listed.suite;
    TestCase test = listed.test;
    if (uses[test.id] > 1) {
      test.id = suite->name() + "::" + test.id;
      test.names.push_back(test.id);
    }
    if (test.filtered_out) {
      filtered_out_.insert(test.names.begin(), test.names.end());
      continue;
    }
    listed_.push_back(std::move(listed));
    for (const std::string& name : test.names) by_name_[name].push_back(tests_.size());
    tests_.push_back(std::move(test));
  }
  if (tests_.empty() && !filtered_out_.empty()) {
    throw Error(
        "the filters leave out every test; check --filter, --negative-filter and --filter-tags");
  }
}

bool TestCatalog::IsFilteredOut(const std::string& name) const {
  return filtered_out_.contains(name) && !by_name_.contains(name);
}

bool TestCatalog::HasEarlierTests(std::size_t test) const {
  return SuiteOf(test).kind() == SuiteKind::kBats && test > 0 &&
         tests_[test - 1].file == tests_[test].file;
}

std::size_t TestCatalog::LastInSameFile(std::size_t test) const {
  while (test + 1 < tests_.size() && HasEarlierTests(test + 1)) ++test;
  return test;
}

std::vector<std::size_t> TestCatalog::Find(const std::string& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::vector<std::size_t>{} : found->second;
}

std::optional<std::string> TestCatalog::CheckName(const std::string& name) const {
  if (const std::vector<std::size_t> found = Find(name); !found.empty()) {
    // The instances of a GoogleTest test are one test, but equal titles in two files are not.
    const TestCase& first = tests_[found.front()];
    const TestCase& last = tests_[found.back()];
    if (first.file == last.file || SuiteOf(found.front()).kind() == SuiteKind::kGoogleTest)
      return std::nullopt;
    return fmt::format("several tests are called `{}`; say which, as in `{}` or `{}`", name,
                       first.id, last.id);
  }
  if (IsFilteredOut(name)) return "the test filters leave out `" + name + '`';
  const auto known = std::views::keys(by_name_);
  const auto nearest = Nearest(name, std::vector<std::string>(known.begin(), known.end()));
  return "no test is called `" + name + '`' + (nearest ? "; did you mean `" + *nearest + "`?" : "");
}

std::string TestCatalog::DigestOfFiles(const fs::path& root, const TreeManifest& manifest) const {
  std::set<fs::path> files;
  for (const TestCase& test : tests_) files.insert(root / test.file);
  // Helper files are usually in the same directories as the tests.
  std::set<fs::path> directories;
  for (const fs::path& file : files) directories.insert(file.parent_path());
  for (const std::string& name : std::views::keys(manifest)) {
    if (!name.ends_with(".bash")) continue;
    const fs::path file = (root / name).lexically_normal();
    if (directories.contains(file.parent_path())) files.insert(file);
  }
  std::string digests;
  for (const fs::path& file : files) {
    if (IsWithin(file, root)) digests += Digest(ReadExcerpt(file, 1U << 26));
  }
  return Digest(digests);
}

}  // namespace whelk
