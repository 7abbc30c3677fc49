// Finds the tests, functions and statements of a shell file, and the checks that errexit would not
// enforce.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::bats {

// A line that opens a test: `@test "title" {` or `name() { # @test`.
struct TestHeader {
  // The title as written, without its quotes.
  std::string title{};
  // Whether the title is in single quotes, and so is not expanded.
  bool literal = false;
  // The length of the header, including the brace.
  std::size_t length = 0;
};

std::optional<TestHeader> ReadTestHeader(std::string_view line);

// All positions are byte offsets.
struct Outline {
  struct Test {
    TestHeader header{};
    std::size_t begin = 0;
    // The offset just after the closing brace. It is 0 unless the test can be removed from the file
    // without affecting the rest, which requires that it is at the top level and alone on its
    // lines.
    std::size_t end = 0;
    // Whether there is a command between this test and the previous test or the start of the file.
    bool follows_code = true;
  };

  // A `! command` or `a && b` whose failure neither stops the test nor becomes its result.
  struct UnenforcedCheck {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool negation = false;
  };

  // A `# bats ...` or `# whelk ...` line.
  struct Directive {
    std::size_t begin = 0;
    bool for_whelk = false;
    std::string text{};
  };

  // A function or a test.
  struct Function {
    // The name is empty for a test.
    std::string name{};
    // The index in `tests`, if this is a test.
    std::optional<std::size_t> test{};
    // The offsets of the name or the test's header, and just after the body.
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // A pipeline, or several that are joined by && and ||. A compound statement contains others.
  struct Statement {
    std::size_t begin = 0;
    std::size_t end = 0;
    // The line on which the statement starts, counted from 1.
    std::size_t line = 0;
    // The offset of the last pipeline, which is the only one that can trigger errexit.
    std::size_t last_pipeline = 0;
    // The index in `functions` of the innermost function. It is not set at the top level.
    std::optional<std::size_t> function{};
    // The name of the last command, if that is a simple command and not part of a longer pipeline.
    std::string command{};
    // Whether the statement only defines a function or a test.
    bool defines = false;
    // Whether it is in the condition of an `if` or a loop.
    bool in_condition = false;
    // Whether errexit ends the shell if this statement, and not one inside it, fails.
    bool triggers_errexit = false;
  };

  // A `[`, `[[` or `test` command outside a condition.
  struct Comparison {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // Each list is in the order of the text. The next three omit code in command substitutions.
  std::vector<Function> functions;
  std::vector<Statement> statements;
  std::vector<Comparison> comparisons;
  std::vector<Test> tests;
  std::vector<UnenforcedCheck> unenforced_checks;
  std::vector<Directive> directives;
  bool ends_with_code = true;
};

// If the text does not parse, the outline lists the lines that look like headers and directives,
// and the shell reports the syntax error later.
Outline ReadOutline(std::string_view text);

}  // namespace whelk::bats
