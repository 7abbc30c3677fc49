#include <fmt/format.h>

#include <whelk/sandbox/host_tools.hpp>
#include <whelk/sandbox/unseen_tool.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::string BuiltinAdvice(Shell shell) {
  return fmt::format("it is built into {}. Check its effect instead", Name(shell));
}

std::string UnknownToolAdvice(const ToolInventory& tools, const std::string& tool) {
  if (Contains(tool, "/")) return "only calls through PATH are journalled, by the tool's bare name";
  if (!BuiltinsOf(ShellCommand(tools.shell), {tool}).empty()) return BuiltinAdvice(tools.shell);
  std::vector<std::string> names;
  names.reserve(tools.kinds.size());
  for (const auto& [name, kind] : tools.kinds) names.push_back(name);
  const std::optional<std::string> nearest = Nearest(tool, names);
  return fmt::format("it is not on the sandbox's PATH. Give it a Stub, or correct the name{}",
                     nearest ? " (the nearest is `" + *nearest + "`)" : "");
}

}  // namespace

std::optional<std::string> WhyUnseen(const RunResult& run, const std::string& tool) {
  using enum ToolInventory::Kind;
  if (!run.tools) return std::nullopt;
  const auto found = run.tools->kinds.find(tool);
  std::string reason;
  if (found == run.tools->kinds.end()) {
    reason = UnknownToolAdvice(*run.tools, tool);
  } else if (found->second == kReal) {
    reason = fmt::format(
        "it is a real tool, which is not journalled. Call box.Journal(\"{}\") before the run, or "
        "give it a Stub",
        tool);
  } else if (found->second == kBuiltin) {
    reason = BuiltinAdvice(run.tools->shell);
  } else if (found->second == kHidden) {
    reason = "it is hidden, so an attempt to run it leaves no record. Check stderr instead";
  } else {
    return std::nullopt;
  }
  return Printable(fmt::format("calls to `{}` cannot be seen: {}", tool, reason));
}

}  // namespace whelk
