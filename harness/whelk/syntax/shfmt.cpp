#include <algorithm>
#include <iterator>
#include <streambuf>

#include <fmt/format.h>

#include <whelk/process/run_loop.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/locations.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/shfmt.hpp>
#include <whelk/syntax/tree_builder.hpp>

namespace whelk {
namespace {

// shfmt indents its output, so the output grows with the square of the nesting depth.
constexpr std::size_t kShfmtMemory = std::size_t{4} << 30;
// shfmt needs hundreds of bytes of memory for each byte of source, so it gets one part at a time.
constexpr std::size_t kPartSize = std::size_t{32} << 10;

[[noreturn]] void ThrowTooDeep(const std::string& file) {
  throw Error(fmt::format("{} is nested more deeply than the limit of {} levels of syntax", file,
                          kMaxTreeDepth));
}

// A running shfmt, whose output is read as it arrives.
class ShfmtProcess : public std::streambuf {
 public:
  ShfmtProcess(const Shfmt& shfmt, std::string_view source, bool to_json) : file_(shfmt.file) {
    const auto program = ShfmtProgram("to read the syntax of " + file_);
    Command command{.argv = {program, "-ln", shfmt.language, "--filename", file_}};
    if (to_json) command.argv.emplace_back("--to-json");
    // With Go's default, garbage collection takes 40% of the time. A part needs little memory.
    command.environment["GOGC"] = "400";
    loop_.Start(std::move(command), {.input = source, .memory_limit = kShfmtMemory});
    loop_.SetTimeLimit(std::chrono::minutes(10));
  }

  // Waits for shfmt to end. Returns its message if it failed.
  std::optional<std::string> Finish() {
    while (underflow() != traits_type::eof()) {
    }
    std::string message = loop_.TakeStderr();
    if (end_ == RunLoop::End::kLimitExceeded || Contains(message, "stack overflow") ||
        Contains(message, "exceeded max depth")) {
      ThrowTooDeep(file_);
    }
    if (end_ == RunLoop::End::kExited && loop_.status().code == 0) return std::nullopt;
    return message;
  }

 protected:
  int_type underflow() override {
    text_.clear();
    if (end_ == RunLoop::End::kStopRequested) {
      end_ = loop_.Run([this] { return !(text_ = loop_.TakeStdout()).empty(); });
      text_ += loop_.TakeStdout();
    }
    setg(text_.data(), text_.data(), text_.data() + text_.size());
    return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_.front());
  }

 private:
  std::string file_;
  RunLoop loop_;
  RunLoop::End end_ = RunLoop::End::kStopRequested;
  std::string text_;
};

// Returns the end of a line after `offset` that probably ends a top-level statement: one that
// closes a block, or else, if none is near, any line of code that is not indented or continued.
std::size_t EndOfPart(std::string_view source, std::size_t offset) {
  for (auto at = source.find('\n', offset); at != std::string_view::npos;) {
    const std::size_t next = source.find('\n', at + 1);
    if (next == std::string_view::npos) break;
    const std::string_view line = source.substr(at + 1, next - at - 1);
    const bool is_plain =
        !Trim(line).empty() && !Contains(" \t#", line.substr(0, 1)) && !Trim(line).ends_with('\\');
    if (is_plain && (at > offset + kPartSize || IsOneOf(Trim(line), {"}", "fi", "done", "esac"}))) {
      return next + 1;
    }
    at = next;
  }
  return source.size();
}

std::optional<SyntaxNode> TreeOfPart(const Shfmt& shfmt, std::string_view part, std::size_t base) {
  ShfmtProcess process(shfmt, part, /*to_json=*/true);
  std::istream json(&process);
  BuiltTree built = BuildTree(json, base);
  if (built.too_deep) ThrowTooDeep(shfmt.file);
  if (process.Finish()) return std::nullopt;
  return std::move(built.tree);
}

}  // namespace

std::filesystem::path ShfmtProgram(std::string_view purpose) {
  std::filesystem::path included = HelperPath("shfmt");
  if (std::filesystem::exists(included)) return included;
  return RequireProgram("shfmt",
                        fmt::format("whelk needs it {}: install shfmt 3.6 or later", purpose));
}

// A part that ends inside a statement, a string or a here-document does not parse, and is extended.
std::optional<SyntaxNode> Shfmt::Tree(std::string_view source) const {
  SyntaxNode tree;
  std::size_t begin = 0;
  std::size_t size = kPartSize;
  do {
    const std::size_t end = EndOfPart(source, begin + size);
    std::optional<SyntaxNode> part = TreeOfPart(*this, source.substr(begin, end - begin), begin);
    if (!part && end == source.size()) return std::nullopt;
    size = part ? kPartSize : 2 * (end - begin);
    if (!part) continue;
    if (begin == 0) {
      tree = std::move(*part);
    } else {
      tree.end = std::max(tree.end, part->end);
      std::ranges::move(part->children, std::back_inserter(tree.children));
    }
    begin = end;
  } while (begin < source.size());
  return tree;
}

std::optional<std::string> Shfmt::ErrorMessage(std::string_view source) const {
  return ShfmtProcess(*this, source, /*to_json=*/false).Finish();
}

}  // namespace whelk
