// Names the mutation operators, and parses the lists that choose among them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <whelk/syntax/changes.hpp>

namespace whelk {

// The names of all operators, including the opt-in ones.
const std::vector<std::string>& OperatorNames();

// Whether the operator changes only conditions, statuses or timeouts.
bool IsGuardOperator(std::string_view name);

// Returns the end of an error message about a name that is not in `known`.
std::string DescribeUnknownOperator(std::string_view name, const std::vector<std::string>& known);

class OperatorSet {
 public:
  // The default set, which has every operator that is not opt-in.
  OperatorSet() = default;

  // Each list has operators and the sets `default`, `guards` and `all`, separated by commas. A
  // leading `-` excludes. Throws an Error that starts with `origin` for any other word.
  OperatorSet(const std::vector<std::string>& lists, std::string_view origin);

  bool Contains(const Change& change) const;

  // Whether the set may contain changes of an opt-in operator.
  bool NeedsOptIn() const;

 private:
  std::vector<std::string> included_{"default"};
  std::vector<std::string> excluded_;
};

}  // namespace whelk
