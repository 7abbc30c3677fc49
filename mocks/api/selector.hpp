// Kubernetes label and field selectors.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

// Holds if the key is there and, when `values` has any, is one of them. `negated` turns that round.
struct Requirement {
  std::string key{};
  std::vector<std::string> values{};
  bool negated = false;
  // With '<' or '>', the label and the one value are compared as integers.
  char order = 0;
};

using Selector = std::vector<Requirement>;

// `a=1,b==2,c!=3,d in (4,5),e notin (6),f,!g,h>7`. Anything else is an Error, in the API
// server's words.
Selector ParseLabelSelector(std::string_view text);

// `a.b=1,c==2,d!=3`. Throws an Error if it is anything else.
Selector ParseFieldSelector(std::string_view text);

bool Selects(const Selector& selector, const StringMap& labels);

}  // namespace whelk::mocks::internal
