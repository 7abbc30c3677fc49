// Chooses the smallest assertion that holds for the original code and not for a mutant.
#pragma once

#include <optional>
#include <string>

#include <whelk/suggest/search/observation.hpp>

namespace whelk::suggest {

// How the tests of a file are written.
struct Style {
  bool bash = true;
  // Whether the file uses these functions of bats-assert, or its own of the same names.
  bool assert_success = false;
  bool assert_output = false;
  bool assert_line = false;
  // The tool that has a fault, which an assertion must not call through PATH.
  std::string broken_tool{};

  // Returns a command line that bypasses the fault.
  std::string Real(const std::string& command) const;
};

struct Assertion {
  std::string code{};
  // The middle of a title, such as "returns 4".
  std::string behaviour{};
  // Whether the code reads `$start`, the time before the action.
  bool is_timed = false;
};

Assertion StatusAssertion(int status, const Style& style);

// Two runs of the same code. What differs between them, such as a hash, is never asserted.
struct TwoRuns {
  const Observation* first = nullptr;
  const Observation* second = nullptr;
};

std::optional<Assertion> Distinguish(TwoRuns original, TwoRuns mutated, const Style& style);

}  // namespace whelk::suggest
