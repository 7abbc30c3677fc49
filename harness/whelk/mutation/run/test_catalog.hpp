// The tests of several suites as one list, and the names by which users refer to them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/project/tree_manifest.hpp>
#include <whelk/suite/suite.hpp>

namespace whelk {

// A test is identified by its index in tests().
class TestCatalog {
 public:
  struct Listing {
    const Suite* suite = nullptr;
    std::vector<TestCase> tests{};
  };

  // Omits the tests that are filtered out. Throws an Error if that leaves none.
  explicit TestCatalog(std::vector<Listing> listings);

  // An id that occurs in several suites is given as SUITE::ID.
  const std::vector<TestCase>& tests() const { return tests_; }

  const Suite& SuiteOf(std::size_t test) const { return *listed_[test].suite; }

  // The test as its own suite listed it.
  const TestCase& AsListed(std::size_t test) const { return listed_[test].test; }

  // Whether the test can depend on earlier tests: it is a .bats test, and not its file's first.
  bool HasEarlierTests(std::size_t test) const;
  std::size_t LastInSameFile(std::size_t test) const;

  // Returns the tests that have this name.
  std::vector<std::size_t> Find(const std::string& name) const;

  // Whether there are tests of this name, but the filters leave them all out.
  bool IsFilteredOut(const std::string& name) const;

  // Returns a message if the name matches no test, or tests in several files.
  std::optional<std::string> CheckName(const std::string& name) const;

  // A digest of the test files in the project, and of the .bash files beside them. It is the same
  // on every machine.
  std::string DigestOfFiles(const std::filesystem::path& root, const TreeManifest& manifest) const;

 private:
  struct Listed {
    const Suite* suite = nullptr;
    TestCase test;
  };

  std::vector<Listed> listed_;
  std::vector<TestCase> tests_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
  std::set<std::string> filtered_out_;
};

}  // namespace whelk
