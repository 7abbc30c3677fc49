#include <algorithm>
#include <map>
#include <optional>

#include <whelk/bats/exec/runtime_paths.hpp>
#include <whelk/bats/exec/stack/call_stack.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// The innermost frames are those of bats__send_stack, the trap handler and bats__autoload.
constexpr std::size_t kHandlerFrames = 3;

bool IsInRuntime(const Frame& frame) { return frame.file.starts_with(RuntimeDirectory()); }

// Returns the frame of the function that has just returned, if its status triggered the ERR trap.
std::optional<Frame> ReturnedFrame(const std::string& note, std::size_t depth,
                                   const std::string& command) {
  const std::vector<std::string> fields = Split(note, '\x1f');
  if (fields.size() != 5 || fields[1] != std::to_string(depth + 1) || fields[4] != command)
    return std::nullopt;
  return Frame{fields[2], fields[3], ParseNumber<std::size_t>(fields[0]).value_or(0),
               Frame::Line::kReturned};
}

}  // namespace

CallStack CallStack::Parse(std::span<const std::string> fields) {
  static const std::map<std::string, Kind> kKinds{
      {"exit", Kind::kExit}, {"trap", Kind::kTrap}, {"warning", Kind::kWarning}};
  CallStack stack{.kind = kKinds.contains(fields[0]) ? kKinds.at(fields[0]) : Kind::kError,
                  .status = ParseNumber<int>(fields[1]).value_or(1),
                  .command = fields[3],
                  .suffix = fields[4]};

  // The arrays are FUNCNAME, BASH_SOURCE and BASH_LINENO. The line of frame i is
  // BASH_LINENO[i - 1].
  const auto arrays = fields.subspan(kFixedFields);
  const std::size_t depth = arrays.size() / 3;
  for (std::size_t i = kHandlerFrames; i < depth; ++i) {
    const auto line = ParseNumber<std::size_t>(arrays[(2 * depth) + i - 1]);
    stack.frames.push_back({arrays[i], arrays[depth + i], line.value_or(0)});
  }
  if (stack.frames.empty()) return stack;

  stack.in_runtime = IsInRuntime(stack.frames.front());
  if (stack.kind == Kind::kTrap) stack.frames.front().precision = Frame::Line::kUnknown;
  if (const auto frame = ReturnedFrame(fields[2], stack.frames.size(), stack.command)) {
    stack.frames.insert(stack.frames.begin(), *frame);
  }
  // A teardown that follows `skip` or `exit` runs on top of the test's frames.
  stack.frames.erase(std::ranges::find(stack.frames, "bats__finish", &Frame::function),
                     stack.frames.end());
  std::erase_if(stack.frames, IsInRuntime);
  return stack;
}

}  // namespace whelk::bats
