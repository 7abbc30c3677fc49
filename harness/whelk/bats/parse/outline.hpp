// Finds the tests in a .bats file, and the checks in them that errexit would not enforce.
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

  // A `# bats ...` line.
  struct Directive {
    std::size_t begin = 0;
    std::string text{};
  };

  // Each list is in the order of the text.
  std::vector<Test> tests;
  std::vector<UnenforcedCheck> unenforced_checks;
  std::vector<Directive> directives;
  bool ends_with_code = true;
};

// If the text does not parse, the outline lists the lines that look like headers and directives,
// and bash reports the syntax error later.
Outline ReadOutline(std::string_view text);

}  // namespace whelk::bats
