// Parses and evaluates Kubernetes label selectors and field selectors.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/cluster.hpp>

namespace whelk::mocks::internal {

// A requirement is met if the key exists and, unless `values` is empty, has one of those values.
// `negated` inverts the result.
struct Requirement {
  std::string key{};
  std::vector<std::string> values{};
  bool negated = false;
  // If this is '<' or '>', the label and the single value are compared as integers.
  char order = 0;
};

using Selector = std::vector<Requirement>;

// Parses `a=1,b==2,c!=3,d in (4,5),e notin (6),f,!g,h>7`. For invalid syntax, throws an Error with
// the API server's message.
Selector ParseLabelSelector(std::string_view text);

// Parses `a.b=1,c==2,d!=3`. Throws an Error for invalid syntax.
Selector ParseFieldSelector(std::string_view text);

bool Selects(const Selector& selector, const StringMap& labels);

}  // namespace whelk::mocks::internal
