// The value of `--shard K/N`, which selects one machine's share of a run.
#pragma once

#include <cstddef>
#include <string_view>

namespace whelk {

struct Shard {
  // The number is from 1 to `count`.
  std::size_t number = 1;
  std::size_t count = 1;

  // Reads "K/N". Throws an Error that says what is wrong.
  static Shard Parse(std::string_view text);

  // Whether the work item with this index, from 0, belongs to this shard.
  bool Takes(std::size_t index) const { return index % count == number - 1; }
};

}  // namespace whelk
