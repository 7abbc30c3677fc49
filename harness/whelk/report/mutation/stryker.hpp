// The constants that the writer and the reader of JSON mutation reports share.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk::stryker {

// The value of `config.format`. Increase it when an older whelk would misread a report, and keep
// reading the older formats.
inline constexpr std::size_t kFormat = 1;

inline constexpr std::string_view kFramework = "whelk";

// The `mutatorName` of a mutant that no operator generated.
inline constexpr std::string_view kNamed = "named";

struct Status {
  Verdict verdict;
  std::string_view name;
};
// The schema has no status for the last two verdicts. A report gives their names in `config`.
inline constexpr auto kStatuses = std::to_array<Status>({{Verdict::kKilled, "Killed"},
                                                         {Verdict::kSurvived, "Survived"},
                                                         {Verdict::kStale, "RuntimeError"},
                                                         {Verdict::kInvalid, "CompileError"},
                                                         {Verdict::kTimeout, "Timeout"},
                                                         {Verdict::kNotCovered, "NoCoverage"},
                                                         {Verdict::kIgnored, "Ignored"},
                                                         {Verdict::kTextOnly, "Survived"},
                                                         {Verdict::kFlaky, "Survived"}});
inline constexpr std::array kVerdictsInConfig{Verdict::kTextOnly, Verdict::kFlaky};

}  // namespace whelk::stryker
