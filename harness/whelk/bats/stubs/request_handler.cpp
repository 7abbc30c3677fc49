#include <algorithm>

#include <fmt/format.h>

#include <whelk/bats/parse/checked_variables.hpp>
#include <whelk/bats/stubs/artifact_checks.hpp>
#include <whelk/bats/stubs/request_handler.hpp>
#include <whelk/bats/stubs/snapshot_assertion.hpp>
#include <whelk/sandbox/host_tools.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// The name under which a request sends its standard input too.
constexpr const char* kControlWithInput = "whelk-control-input";

ToolLookup LookupBy(const Call& call, const std::string& tool) {
  return {tool, Lookup(call.environment, "PATH"), call.directory,
          Lookup(call.environment, "BATS__FUNCTION")};
}

// The test's own shell checks for builtins, since only it knows what `enable -n` has turned off.
void RefuseBuiltInTool(const Call& call, const std::string& tool, const ShellInfo& shell) {
  if (Lookup(call.environment, "BATS__BUILT_IN").empty()) return;
  if (shell.dialect == Dialect::kPosix) {
    throw Error(fmt::format("{}{}. Define a shell function named {} in its place.",
                            BuiltInRefusal(std::string(shell.name), {tool}), shell.builtin_hint,
                            ShellQuote(tool)));
  }
  throw Error(fmt::format(
      "{0}. Define a shell function named {1} in its place. To reach a program of that name, turn "
      "the builtin off first with `enable -n {1}`. Neither works for a keyword.",
      BuiltInRefusal("bash", {tool}), ShellQuote(tool)));
}

}  // namespace

RequestHandler::RequestHandler(Session& session, ShellSlot& shell_slot, StubServer& server,
                               ShellState inherited, bool in_test, const ShellInfo& shell,
                               Scripts scripts)
    : session_(session),
      shell_slot_(shell_slot),
      server_(server),
      shell_state_(std::move(inherited)),
      in_test_(in_test),
      shell_(shell),
      scripts_(std::move(scripts)) {
  shell_slot_.all_stubs().Stub(ShellSlot::kControl,
                               {[this](const Call& call) { return Answer(call); }});
  server_.CollectDescriptors([](const Call& call) {
    return call.tool == ShellSlot::kControl && !call.args.empty() && call.args[0] == "hand_over";
  });
}

Reply RequestHandler::Answer(const Call& call) {
  const std::string request = call.args.empty() ? "" : call.args[0];
  try {
    if (IsOneOf(request, "root_file in_root")) return UseRoot(request, call);
    if (request == "fault_call") return faults_.CountFunctionCall(call);
    if (request == "fault_reply") return FaultRequests::AnswerForFunction(call);
    return Reply().Out(
        Perform(request, std::span(call.args).subspan(request.empty() ? 0 : 1), call));
  } catch (const std::runtime_error& error) {
    const std::string message = fmt::format("whelk_{}: {}", request, Trim(error.what()));
    if (IsOneOf(request, "calls stdin fault root_file in_root")) unanswered_.insert(message);
    return Reply().Err(message + '\n').Exit(1);
  }
}

std::string RequestHandler::Perform(const std::string& request, std::span<const std::string> args,
                                    const Call& call) {
  if (IsOneOf(request, "stub expect hide model forward")) return ChangePath(request, args, call);
  if (request == "cluster") return UseModel(args, call);
  if (request == "fault") return DeclareFault(args, call);
  if (request == "calls") return ListCalls(args, call);
  if (request == "stdin") return InputOfCall(args, call);
  if (request == "value_words" && args.size() == 1) return ValueWords(args[0], Dialect::kBash);
  if (request == "translate" && args.size() == 1)
    return session_.translated_files().Translate((call.directory / args[0]).string());
  if (request == "assert_artifact") {
    AssertArtifact(call.directory, args);
  } else if (request == "assert_snapshot") {
    AssertSnapshot(session_, call, args);
  } else if (request == "refute_artifact") {
    RefuteArtifact(call.directory, args);
  } else if (request == "refute_empty_directory") {
    RefuteEmptyDirectory(call.directory, args);
  } else if (request == "hand_over" && args.size() == 1) {
    shell_state_.CopyFrom(call, server_.TakeCallerDescriptors());
    shell_state_.serial = args[0] != "False";
  } else {
    throw Error("there is no such function");
  }
  return "";
}

Reply RequestHandler::UseRoot(const std::string& request, const Call& call) {
  if (!in_test_)
    throw Error("a private root belongs to one test; call this in setup() or in the test");
  const auto args = std::span(call.args).subspan(1);
  return request == "in_root" ? root_.Run(args, call) : root_.AddFile(args);
}

std::string RequestHandler::UseModel(std::span<const std::string> args, const Call& call) {
  if (!in_test_) throw Error("a cluster belongs to one test; call this in setup() or in the test");
  if (shell_slot_.all_stubs().Find(kControlWithInput) == nullptr) {
    shell_slot_.PreventReuse();
    shell_slot_.all_stubs().Stub(kControlWithInput,
                                 {[this](const Call& made) { return Answer(made); },
                                  /*reads_stdin=*/true});
  }
  return model_.Perform(args, call);
}

// Returns the request that the shell must send next, if any.
std::string RequestHandler::DeclareFault(std::span<const std::string> args, const Call& call) {
  if (!in_test_) throw Error("faults belong to one test; call this in setup() or in the test");
  const ToolLookup lookup = LookupBy(call, args.empty() ? "" : args[0]);
  if (lookup.function.empty()) RefuseBuiltInTool(call, lookup.tool, shell_);
  const FaultRequests::Preparation next = faults_.Declare(args, lookup);
  if (next == FaultRequests::Preparation::kHide) return "hide";
  const bool built_in = !Lookup(call.environment, "BATS__BUILT_IN").empty();
  return next == FaultRequests::Preparation::kForward && !built_in ? "forward" : "";
}

std::string RequestHandler::ChangePath(const std::string& request,
                                       std::span<const std::string> args, const Call& call) {
  if (!in_test_) throw Error("stubs belong to one test; call this in setup() or in the test");
  if (!args.empty()) RefuseBuiltInTool(call, args[0], shell_);
  const std::string path = Lookup(call.environment, "PATH");
  if (request == "hide") {
    if (args.size() != 1 || args[0].empty() || Contains(args[0], "/")) throw Error("name one tool");
    shell_slot_.RemoveStub(args[0]);
    root_.OnHide(args[0]);
    model_.SetHidden(args[0], true);
    return session_.mirrors().Without(args[0], path, call.directory);
  }
  shell_slot_.all_stubs().SetShell(session_.CommandOf(shell_));
  const std::string tool = args.empty() ? "" : args[0];
  StubDirectory::Entry stub{[this](const Call& made) { return rules_.Answer(made); }};
  if (request == "forward") {
    stub.responder = ForwardTo(LookupBy(call, tool).FindRealProgram().value_or(tool));
  } else if (request != "model") {
    rules_.Add(args, request == "expect", LookupBy(call, tool));
  }
  stub.reads_stdin = rules_.ReadsStdin(tool);
  model_.SetHidden(tool, false);
  shell_slot_.AddStub(tool, stub);
  root_.OnStub(tool, call);
  const std::string front = shell_slot_.stub_directory().string() + ':';
  return front + ReplaceAll(path, front, "");
}

// A POSIX shell cannot print a function, so its body is taken from the files that whelk has read.
std::optional<std::string> RequestHandler::WhyBypassed(ToolLookup lookup) const {
  if (root_.entered()) return std::nullopt;
  if (shell_.dialect == Dialect::kPosix && !lookup.function.empty()) {
    for (const TestFile* file : scripts_()) {
      if (file != nullptr) lookup.AddDefinitionsFrom(*file);
    }
  }
  return lookup.WhyStubIsBypassed();
}

bool RequestHandler::WasCalled(const std::string& tool) const {
  return std::ranges::count(server_.journal(), tool, &Call::tool) > 0;
}

RequestHandler::Verification RequestHandler::Verify(std::span<const ToolLookup> lookups) const {
  Verification result{rules_.Verify(server_.journal()), root_.BypassedStubs(server_.journal())};
  // A test that expects its command to fail must not pass because the command never ran.
  if (const auto why = root_.Failure()) result.failures = Lines("whelk_in_root: " + *why);
  result.failures.insert(result.failures.end(), unanswered_.begin(), unanswered_.end());
  std::ranges::move(faults_.DescribeUntriggered(), std::back_inserter(result.failures));
  std::ranges::move(rules_.DescribeUnusedFaults(), std::back_inserter(result.bypassed_stubs));
  std::set<std::string> checked;
  for (ToolLookup lookup : lookups) {
    if (WasCalled(lookup.tool) || !checked.insert(lookup.tool).second) continue;
    if (lookup.PathWasRestored(shell_slot_.stub_directory()))
      lookup.path = shell_slot_.stub_directory();
    if (const auto why = WhyBypassed(lookup)) {
      (rules_.Expects(lookup.tool) ? result.failures : result.bypassed_stubs).push_back(*why);
    }
  }
  return result;
}

// Without this check, a test that expects no calls would pass whatever was called.
void RequestHandler::RequireVisibleCalls(const std::string& tool, const Call& request) const {
  if (WasCalled(tool)) return;
  if (shell_slot_.all_stubs().Find(tool) == nullptr) {
    throw Error(fmt::format(
        "{} is not a stub, so its calls cannot be seen. To record the calls of the real tool, "
        "first run `whelk_stub {} --real`.",
        tool, ShellQuote(tool)));
  }
  if (const auto why = WhyBypassed(LookupBy(request, tool))) throw Error(*why);
}

std::string RequestHandler::InputOfCall(std::span<const std::string> args,
                                        const Call& request) const {
  if (args.empty() || args.size() > 2)
    throw Error("name one tool, and optionally the number of a call");
  const std::string& tool = args[0];
  RequireVisibleCalls(tool, request);
  std::vector<const Call*> calls;
  for (const Call& call : server_.journal()) {
    if (call.tool == tool) calls.push_back(&call);
  }
  if (calls.empty()) throw Error(tool + " has not been called");
  const std::size_t number =
      args.size() == 1 ? calls.size() : ParseNumber<std::size_t>(args[1]).value_or(0);
  if (number == 0)
    throw Error(fmt::format("calls are numbered from 1, so '{}' is not a call", args[1]));
  if (number > calls.size())
    throw Error(fmt::format("there is no call {}: {} has had {}", number, tool,
                            Count(calls.size(), "call")));
  if (const auto& input = calls[number - 1]->input) return *input;
  throw Error(
      fmt::format("call {} of {} has not read its input. {}", number, tool,
                  rules_.ReadsStdin(tool)
                      ? "It began before --read-stdin was given, or its input has not ended."
                      : "Give the stub --read-stdin."));
}

std::string RequestHandler::ListCalls(std::span<const std::string> args,
                                      const Call& request) const {
  if (args.size() > 1) throw Error("name one tool, or none");
  if (!args.empty()) RequireVisibleCalls(args[0], request);
  std::string lines;
  for (const Call& call : server_.journal()) {
    if (args.empty() ? !call.tool.starts_with(ShellSlot::kControl) : call.tool == args[0])
      lines += call.CommandLine() + '\n';
  }
  return lines;
}

}  // namespace whelk::bats
