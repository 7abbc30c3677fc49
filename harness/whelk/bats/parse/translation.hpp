// Translates parts of a .bats file or a helper file into the code that a shell runs.
//
// A POSIX shell has no ERR trap, LINENO or call stack. So each statement is preceded by a "mark",
// which stores a step count and the statement's index in one variable for each function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/process/shell_table.hpp>

namespace whelk::bats {

class TestFile;

// The value of a mark is the step count times this, plus the index of the statement.
inline constexpr std::uint64_t kMarkStep = std::uint64_t{1} << 24;

struct Translation {
  Dialect dialect = Dialect::kBash;
  // The number that distinguishes this file's marks from those of other files. A test file has 0.
  std::size_t script = 0;
  // If this is not empty, it names a function that runs before each statement of the outline that
  // is not a definition. Its arguments are $?, `script`, the line, and the statement's first line
  // of text. It must return its first argument. Under bash it is left out before a statement that
  // reads $PIPESTATUS.
  std::string marker{};
};

// A range of byte offsets that consists of whole lines.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Returns the name of the shell function of the `@test` with this index and $BATS_TEST_NAME.
std::string TestFunction(std::size_t block, const std::string& name, Dialect dialect);

class Translator {
 public:
  // `running` is the test whose title is expanded. With `announce`, each `@test` that is reached
  // reports itself to whelk.
  Translator(const TestFile& file, const Translation& translation,
             std::optional<std::size_t> running, bool announce);

  // The calls of these two must follow the order of the file.
  void Add(Span span);
  // Adds only the report of a test.
  void AddAnnouncement(std::size_t block);

  std::string Take();

 private:
  struct Edit {
    std::size_t at = 0;
    std::string text{};
    std::size_t erased = 0;
  };

  bool posix() const { return translation_.dialect == Dialect::kPosix; }
  void SkipToLine(std::size_t line);
  void EditHeaders(Span span);
  void EditUnenforcedChecks(Span span);
  void EditStatementEnds(Span span);
  void EditStatementStarts(Span span);
  void EditComparisonEnds(Span span);
  void EditComparisonStarts(Span span);

  const TestFile& file_;
  const Translation& translation_;
  std::optional<std::size_t> running_;
  bool announce_;

  std::vector<Edit> edits_;
  std::set<std::string> mark_variables_;
  std::string code_;
  std::size_t line_ = 1;
};

}  // namespace whelk::bats
