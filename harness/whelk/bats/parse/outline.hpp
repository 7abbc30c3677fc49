// Where the tests of a .bats file are, and the checks in them that errexit would not enforce.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::bats {

// A line that opens a test: `@test "title" {` or `name() { # @test`.
struct TestHeader {
  // As written, without its quotes.
  std::string title{};
  // Single quotes keep it from being expanded.
  bool literal = false;
  // How much of the line is header, the brace included.
  std::size_t length = 0;
};

std::optional<TestHeader> ReadTestHeader(std::string_view line);

// All positions are byte offsets.
struct Outline {
  struct Test {
    TestHeader header{};
    std::size_t begin = 0;
    // Just past the closing brace. 0 unless the test can be left out of the file with no effect on
    // the rest: it is at the top level, and alone on its lines.
    std::size_t end = 0;
    // Whether any command stands between the test before, or the file's start, and this one.
    bool follows_code = true;
  };

  // A `! command` or `a && b` whose failure neither stops the test nor becomes its result.
  struct UnenforcedCheck {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool negation = false;
  };

  // A `# bats ...` line.
  struct Directive {
    std::size_t begin = 0;
    std::string text{};
  };

  // Each in the order of the text.
  std::vector<Test> tests;
  std::vector<UnenforcedCheck> unenforced_checks;
  std::vector<Directive> directives;
  bool ends_with_code = true;
};

// If the text does not parse, the outline is of lines that look like headers and directives, and
// it is left to bash to say what is wrong.
Outline ReadOutline(std::string_view text);

}  // namespace whelk::bats
