#include <array>

#include <fmt/format.h>

#include <whelk/bats/stubs/fault_requests.hpp>
#include <whelk/process/command.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/injection/faulty_reply.hpp>

namespace whelk::bats {
namespace {

// Returns the call of a function whose name is the request's argument at `index`.
Call FunctionCallIn(const Call& request, std::size_t index) {
  if (request.args.size() <= index) throw Error("name a function");
  const auto args = std::span(request.args).subspan(index + 1);
  return {request.args[index], {args.begin(), args.end()}, request.environment};
}

// A function that hands its call to the program of the same name makes one call, not two.
bool ComesFromItsFunction(const Call& call) {
  return Contains(Lookup(call.environment, "BATS__IN_FUNCTIONS"), '/' + call.tool + '/');
}

// The teardown must be able to clean up, and its calls must not count as a fault's trigger.
bool IsInTeardown(const Call& call) {
  return !Lookup(call.environment, "BATS_TEARDOWN_STARTED").empty();
}

std::string CalledName(const Call& call) {
  const bool is_function =
      call.tool == ShellSlot::kControl && call.args.size() > 1 && call.args[0] == "fault_call";
  return is_function ? call.args[1] : call.tool;
}

}  // namespace

FaultRequests::FaultRequests(ShellSlot& shell_slot)
    : shell_slot_(shell_slot),
      interception_(
          shell_slot.all_stubs(),
          {.answer =
               [this](const Call& call, const Responder& usual) {
                 return ComesFromItsFunction(call) || IsInTeardown(call)
                            ? usual(call)
                            : faults_.Answer(call, usual);
               },
           .needs_order =
               [this](const Call& call) { return faults_.AwaitsNumberedCall(CalledName(call)); }}) {
}

FaultRequests::Preparation FaultRequests::Declare(std::span<const std::string> args,
                                                  const ToolLookup& lookup) {
  constexpr std::array kFaultOptions{gnu::Option{"call", '\0', gnu::Option::kRequired}};
  const gnu::CommandLine line = gnu::Parse(args, kFaultOptions, gnu::Order::kMixed);
  if (line.error) throw Error(*line.error);
  if (line.operands.size() != 2 || line.operands[0] != args[0] || line.AsksForHelp())
    throw Error("the usage is `whelk_fault TOOL KIND [--call N]`");
  const std::string& tool = line.operands[0];
  if (tool.empty() || Contains(tool, "/"))
    throw Error(fmt::format("'{}' is not a tool's name; give a bare name, with no slash", tool));
  if (line.options.size() > 1) throw Error("give --call once; for two calls, declare two faults");
  const Fault::Kind kind = FaultKindNamed(line.operands[1]);
  std::optional<std::size_t> call;
  if (const auto number = line.Find("call")) {
    call = ParseNumber<std::size_t>(*number);
    if (!call) throw Error(fmt::format("--call needs the number of a call, not '{}'", *number));
  }

  const bool is_stub = lookup.LeadsToStub();
  const bool is_real = !is_stub && lookup.FindRealProgram();
  if (kind != Fault::kMissing && !is_stub && !is_real && lookup.function.empty()) {
    throw Error(fmt::format(
        "there is no program, stub or shell function called {}; declare it before its fault",
        tool));
  }
  faults_.Add(tool, kind, call);
  shell_slot_.PreventReuse();
  if (kind == Fault::kMissing) return Preparation::kHide;
  return is_real ? Preparation::kForward : Preparation::kNone;
}

std::vector<std::string> FaultRequests::DescribeUntriggered() const {
  std::vector<std::string> lines = faults_.DescribeUntriggered();
  if (lines.empty()) return lines;
  lines.emplace_back(
      "  A fault does not reach the teardown, a call by a full path, or a PATH that is set later.");
  lines.emplace_back(
      "  In bash, it reaches a function that is defined before it; in other shells, one that is in "
      "the test file or a loaded helper.");
  return lines;
}

Reply FaultRequests::CountFunctionCall(const Call& request) {
  if (IsInTeardown(request)) return {};
  const std::optional<Fault::Kind> kind = faults_.CountCall(FunctionCallIn(request, 1));
  if (!kind) return {};
  const std::string file =
      fmt::format("{}.output-{}", shell_slot_.channel_path().native(), ++output_files_);
  return Reply().Out(fmt::format("{}:{}", Name(*kind), DoesItsWork(*kind) ? file : ""));
}

Reply FaultRequests::AnswerForFunction(const Call& request) {
  const Call call = FunctionCallIn(request, 3);
  const std::string& answer = request.args[1];
  const std::size_t colon = answer.find(':');
  return FaultyReply(FaultKindNamed(answer.substr(0, colon)), call, [&](const Call&) {
    return Reply()
        .Out(ReadFile(answer.substr(colon + 1)))
        .Exit(ParseNumber<int>(request.args[2]).value_or(1));
  });
}

}  // namespace whelk::bats
