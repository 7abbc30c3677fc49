#include <fmt/format.h>

#include <whelk/bats/artifact_checks.hpp>
#include <whelk/bats/control.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {

Control::Control(Session& session, Booth& booth, const StubServer& server, Inheritance inherited,
                 bool in_test)
    : session_(session),
      booth_(booth),
      server_(server),
      inheritance_(std::move(inherited)),
      in_test_(in_test) {
  booth_.engine().Stub(Booth::kControl, {[this](const Call& call) { return Answer(call); }});
}

Reply Control::Answer(const Call& call) {
  const std::string request = call.args.empty() ? "" : call.args[0];
  try {
    return Reply().Out(
        Perform(request, std::span(call.args).subspan(request.empty() ? 0 : 1), call));
  } catch (const std::runtime_error& error) {
    return Reply().Err(fmt::format("whelk_{}: {}\n", request, Trim(error.what()))).Exit(1);
  }
}

std::string Control::Perform(const std::string& request, std::span<const std::string> args,
                             const Call& call) {
  if (request == "stub" || request == "expect" || request == "hide")
    return ChangePath(request, args, call);
  if (request == "calls") return ListCalls(args);
  if (request == "assert_artifact") {
    AssertArtifact(call.directory, args);
  } else if (request == "refute_artifact") {
    RefuteArtifact(call.directory, args);
  } else if (request == "refute_empty_directory") {
    RefuteEmptyDirectory(call.directory, args);
  } else if (request == "hand_over" && args.size() == 1) {
    inheritance_.Take(call, server_.caller());
    inheritance_.serial = args[0] != "False";
  } else {
    throw Error("there is no such function");
  }
  return "";
}

std::string Control::ChangePath(const std::string& request, std::span<const std::string> args,
                                const Call& call) {
  if (!in_test_) throw Error("stubs belong to one test; call this in setup() or in the test");
  const std::string path = Lookup(call.environment, "PATH");
  if (request == "hide") {
    if (args.size() != 1 || args[0].empty() || Contains(args[0], "/")) throw Error("name one tool");
    booth_.RemoveStub(args[0]);
    return session_.mirrors().Without(args[0], path, call.directory);
  }
  const std::string tool = rules_.Add(args, request == "expect");
  booth_.AddStub(
      tool, {[this](const Call& made) { return rules_.Answer(made); }, rules_.ReadsStdin(tool)});
  const std::string front = booth_.stub_folder().string() + ':';
  return front + ReplaceAll(path, front, "");
}

std::string Control::ListCalls(std::span<const std::string> args) const {
  if (args.size() > 1) throw Error("name one tool, or none");
  // Or else a test that finds no calls would pass whatever was called.
  if (!args.empty() && booth_.engine().Find(args[0]) == nullptr)
    throw Error(args[0] + " is not a stub");
  std::string lines;
  for (const Call& call : server_.journal()) {
    if (args.empty() ? call.tool != Booth::kControl : call.tool == args[0])
      lines += call.CommandLine() + '\n';
  }
  return lines;
}

}  // namespace whelk::bats
