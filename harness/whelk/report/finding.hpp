// The words that the reporters share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <whelk/suite/mutation_events.hpp>

namespace whelk {

// Both count from 1. A column is a UTF-16 code unit, as in editors and browsers.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
};
Position PositionAt(std::string_view source, std::size_t offset);

// Printable lines on a mutant that was not killed: where it is declared, its change, the reason.
std::string DescribeFinding(const MutantResult& result);

// "fails", "crashes" or "times out". Empty for a pass or a skip.
std::string_view Mishap(Outcome outcome);

}  // namespace whelk
