// A parsed .bats file, and its translation into shell code.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/bats/parse/outline.hpp>
#include <whelk/bats/parse/translation.hpp>

namespace whelk::bats {

struct Test {
  // The value of $BATS_TEST_NAME: the function and its arguments, as shell words.
  std::string name{};
  // The title as written. Variables in it are expanded only when the test runs.
  std::string title{};
  std::vector<std::string> tags{};
  // The test's index among the file's `@test` blocks, unless bats_test_function declared it.
  std::optional<std::size_t> block{};
  std::size_t line = 0;
};

// A helper file is read as a TestFile without tests. Every translation keeps the line numbers of
// the file.
class TestFile {
 public:
  // Removes a byte-order mark and carriage returns.
  TestFile(std::filesystem::path path, std::string_view content);

  const std::filesystem::path& path() const { return path_; }

  const std::string& text() const { return text_; }
  const std::vector<std::string>& lines() const { return lines_; }
  const Outline& outline() const { return outline_; }
  std::size_t LineAt(std::size_t offset) const;

  // The shells that the file names in a `# whelk shells=...` comment.
  const std::vector<const ShellInfo*>& shells() const { return shells_; }

  // The `@test` blocks, whether or not the file's code reaches them.
  const std::vector<Test>& blocks() const { return blocks_; }

  // The errors in the file's tags, shells or encoding, each as FILE:LINE: and a sentence.
  const std::vector<std::string>& errors() const { return errors_; }

  bool uses_test_names() const { return uses_test_names_; }

  // Translates the whole file, so that each `@test` that is reached reports itself to whelk.
  std::string RenderAll(const Translation& translation = {}) const;

  // Translates the top-level code and at most one test, so that the cost of a test does not grow
  // with the number of tests.
  std::string RenderFor(std::optional<std::size_t> block,
                        const Translation& translation = {}) const;

  // Translates the whole file, with no reports of tests.
  std::string RenderHelper(const Translation& translation) const;

 private:
  void ReadTags();
  void ReadShells();
  void FindSharedSpans();

  std::filesystem::path path_;
  std::string text_;
  std::vector<std::string> lines_;
  std::vector<std::size_t> line_starts_;
  Outline outline_;
  std::vector<Test> blocks_;
  std::vector<const ShellInfo*> shells_;
  std::vector<Span> shared_;
  std::vector<std::string> errors_;
  bool uses_test_names_ = false;
};

}  // namespace whelk::bats
