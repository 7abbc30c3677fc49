// Answers the requests that the shell runtime and `bats_load_library whelk` make of whelk.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <whelk/bats/session.hpp>
#include <whelk/bats/stub_rules.hpp>
#include <whelk/sandbox/stub_server.hpp>

namespace whelk::bats {

class Control {
 public:
  // Only a test may have stubs.
  Control(Session& session, Booth& booth, const StubServer& server, Inheritance inherited,
          bool in_test);
  Control(const Control&) = delete;
  Control& operator=(const Control&) = delete;

  // What this shell passes down, once it has handed over.
  const Inheritance& inheritance() const { return inheritance_; }

  // What went against the test's stubs and expectations, as lines.
  std::vector<std::string> Verify() const { return rules_.Verify(server_.journal()); }

 private:
  Reply Answer(const Call& call);
  std::string Perform(const std::string& request, std::span<const std::string> args,
                      const Call& call);
  std::string ChangePath(const std::string& request, std::span<const std::string> args,
                         const Call& call);
  std::string ListCalls(std::span<const std::string> args) const;

  Session& session_;
  Booth& booth_;
  const StubServer& server_;
  Inheritance inheritance_;
  bool in_test_;
  StubRules rules_;
};

}  // namespace whelk::bats
