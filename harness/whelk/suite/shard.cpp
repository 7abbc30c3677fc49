#include <fmt/format.h>

#include <whelk/suite/shard.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

Shard Shard::Parse(std::string_view text) {
  const std::vector<std::string> halves = Split(text, '/');
  const std::size_t number = ParseNumber<std::size_t>(halves.front()).value_or(0);
  const std::size_t count = ParseNumber<std::size_t>(halves.back()).value_or(0);
  if (halves.size() != 2 || number < 1 || number > count) {
    throw Error(fmt::format("--shard needs K/N, with K from 1 to N, as in 2/3; not `{}`", text));
  }
  return {number, count};
}

}  // namespace whelk
