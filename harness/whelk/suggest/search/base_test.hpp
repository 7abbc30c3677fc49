// Splits an existing .bats test into the parts from which a new test is built.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <whelk/bats/parse/test_file.hpp>

namespace whelk::suggest {

// The statement that runs the code under test, as a command that `run` can take.
struct Action {
  // The definition of a function, if the statement is more than one command.
  std::string definition{};
  std::vector<std::string> assignments{};
  std::vector<std::string> words{};
  // The redirections of standard input.
  std::string input{};
  // Whether the existing test calls the command directly, and so under `set -e`.
  bool uses_errexit = false;
};

Action ReadAction(const std::string& statement, const std::string& indent);

// Returns the statements outside the file's tests.
std::vector<std::string> TopLevelCode(const bats::TestFile& file);

class BaseTest {
 public:
  // Returns nothing unless an `@test` block starts on that line.
  static std::optional<BaseTest> Read(const bats::TestFile& file, std::size_t line);

  const bats::TestFile& file() const { return *file_; }
  const std::string& indent() const { return indent_; }
  const std::vector<std::string>& statements() const { return statements_; }

  // Returns the first `count` statements as lines of a test.
  std::string SetUp(std::size_t count) const;

  // Returns the statements after the action that remove what the first `count` statements made.
  std::vector<std::string> CleanUp(std::size_t count) const;

  // Returns the whole file, with other lines in the test.
  std::string FileWith(const std::string& body) const;

 private:
  const bats::TestFile* file_ = nullptr;
  bats::Span body_{};
  std::string indent_ = "  ";
  std::vector<std::string> statements_;
};

}  // namespace whelk::suggest
