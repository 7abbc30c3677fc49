// A new test before it has been checked in its file, and the text of its statements.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <whelk/suggest/search/assertions.hpp>
#include <whelk/suggest/search/conditions.hpp>

namespace whelk::suggest {

struct Draft {
  // The existing test, as an index in the executor's tests, and the index of its action.
  std::size_t test = 0;
  const BaseTest* base = nullptr;
  std::size_t action_index = 0;
  Action action{};
  // What the mutated script reads and calls.
  std::shared_ptr<const CodeInputs> inputs{};
  Condition condition{};
  // Whether the action runs without `run`, so that `set -e` applies inside it.
  bool under_errexit = false;

  // The start of the title.
  std::string subject{};
  // The last one names the behaviour in the title.
  std::vector<Assertion> assertions{};
  std::vector<const Candidate*> kills{};

  std::string Title() const;

  // These return lines of the test. Steps has the set-up, the condition and the action, with
  // `before_action` ahead of the condition.
  std::string Steps(const std::string& before_action = "") const;
  std::string Body() const;
};

}  // namespace whelk::suggest
