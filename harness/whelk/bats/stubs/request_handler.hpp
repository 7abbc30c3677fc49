// Answers the requests that the shell runtime and `bats_load_library whelk` make of whelk.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/exec/session.hpp>
#include <whelk/bats/stubs/stub_rules.hpp>
#include <whelk/bats/stubs/tool_lookup.hpp>
#include <whelk/sandbox/stubs/stub_server.hpp>

namespace whelk::bats {

class Control {
 public:
  // Only a test may have stubs.
  Control(Session& session, Booth& booth, StubServer& server, Inheritance inherited, bool in_test);
  Control(const Control&) = delete;
  Control& operator=(const Control&) = delete;

  // What this shell passes down, once it has handed over.
  const Inheritance& inheritance() const { return inheritance_; }

  struct Verification {
    // What went against the test's stubs and expectations, as lines.
    std::vector<std::string> failures;
    // A sentence for each other stub that no call reached, or could have.
    std::vector<std::string> bypassed_stubs;
  };
  Verification Verify(std::span<const ToolLookup> lookups) const;

 private:
  Reply Answer(const Call& call);
  std::string Perform(const std::string& request, std::span<const std::string> args,
                      const Call& call);
  std::string ChangePath(const std::string& request, std::span<const std::string> args,
                         const Call& call);
  std::string ListCalls(std::span<const std::string> args, const Call& request);
  bool WasCalled(const std::string& tool) const;

  Session& session_;
  Booth& booth_;
  StubServer& server_;
  Inheritance inheritance_;
  bool in_test_;
  StubRules rules_;
  // Why whelk_calls could not answer. Its status alone is lost in `[ -z "$(whelk_calls rm)" ]`.
  std::set<std::string> unanswered_;
};

}  // namespace whelk::bats
