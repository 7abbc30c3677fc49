#include <algorithm>

#include <fmt/core.h>

#include <whelk/report/finding.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// The whole lines that the edit touches, before and after it.
std::string ChangedLines(std::string_view source, const Edit& edit) {
  const std::size_t begin = source.substr(0, edit.begin).rfind('\n') + 1;
  const std::size_t end = std::min(source.find('\n', edit.end - 1), source.size() - 1) + 1;
  const std::string_view before = source.substr(begin, end - begin);
  const Edit within{edit.begin - begin, edit.end - begin, edit.replacement};
  return Indent(before, "- ") + Indent(within.ApplyTo(before), "+ ");
}

}  // namespace

Position PositionAt(std::string_view source, std::size_t offset) {
  Position position;
  for (const char letter : source.substr(0, offset)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte == '\n') {
      position = {position.line + 1, 1};
    } else if ((byte & 0xc0) != 0x80) {
      position.column += byte >= 0xf0 ? 2 : 1;
    }
  }
  return position;
}

std::string DescribeFinding(const MutantResult& result) {
  const Mutant& mutant = result.mutant;
  std::string text = fmt::format("declared at {}\n", mutant.origin);
  if (!mutant.why.empty()) text += fmt::format("why: {}\n", Trim(mutant.why));
  if (mutant.edit.end > mutant.edit.begin) {
    text += fmt::format("{}:{}\n{}", mutant.file.string(),
                        PositionAt(*mutant.source, mutant.edit.begin).line,
                        ChangedLines(*mutant.source, mutant.edit));
  }
  return Printable(ReplaceAll(text + result.reason, "\r\n", "\n"));
}

std::string_view Mishap(Outcome outcome) {
  switch (outcome) {
    case Outcome::kFailed:
      return "fails";
    case Outcome::kCrashed:
      return "crashes";
    case Outcome::kTimedOut:
      return "times out";
    case Outcome::kPassed:
    case Outcome::kSkipped:
      break;
  }
  return {};
}

}  // namespace whelk
