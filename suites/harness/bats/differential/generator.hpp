// Composes a .bats suite from fragments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace whelk::differential {

inline constexpr std::size_t kTestsPerSuite = 10;

// Its code appends lines to the file $LOG, each behind the number of its test.
struct SuiteText {
  std::string tests;        // A .bats file.
  std::string setup_suite;  // The setup_suite.bash beside it.
};

enum class Side { kSubject, kReference };

// A seed gives the same suite on every machine. An old bats has no bats::on_failure.
SuiteText GenerateSuite(std::uint32_t seed, Side side, bool with_on_failure);

// Returns a suite that bash and the POSIX shells must run alike.
SuiteText GeneratePosixSuite(std::uint32_t seed);

}  // namespace whelk::differential
