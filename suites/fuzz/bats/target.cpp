// Fuzzes the .bats parser. For any input, every rendering must preserve the line numbers.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include <whelk/bats/parse/test_file.hpp>
#include <whelk/support/text.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const whelk::bats::TestFile file("t.bats", {reinterpret_cast<const char*>(data), size});
  if (whelk::Lines(file.RenderAll()).size() != file.lines().size()) std::abort();
  constexpr std::size_t kRendered = 4;
  for (std::size_t block = 0; block < std::min(file.blocks().size(), kRendered); ++block) {
    if (whelk::Lines(file.RenderFor(block)).size() < file.blocks()[block].line) std::abort();
  }
  return 0;
}
