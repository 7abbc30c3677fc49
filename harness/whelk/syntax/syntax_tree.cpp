#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/process/execute.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/json_depth.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/masking.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMaxSourceSize = std::size_t{2} << 20;
constexpr std::size_t kMaxTreeDepth = 1000;
constexpr std::size_t kMaxMasks = 1000;
// shfmt indents its output, so the output grows with the square of the nesting depth.
constexpr std::size_t kShfmtMemory = std::size_t{4} << 30;

bool IsNode(const Json& json) { return json.contains("Pos") && json.contains("End"); }

SyntaxNode ToNode(const Json& json, const std::string& field);

// Descends into lists, and into groups that have no position, such as the parts of ${a/b/c}.
void AddChildren(const Json& json, const std::string& field, std::vector<SyntaxNode>& children) {
  for (auto item = json.begin(); item != json.end(); ++item) {
    if (!item->is_structured()) continue;
    const std::string& name = json.is_object() ? item.key() : field;
    if (IsNode(*item)) {
      children.push_back(ToNode(*item, name));
    } else {
      AddChildren(*item, name, children);
    }
  }
}

SyntaxNode ToNode(const Json& json, const std::string& field) {
  SyntaxNode node{.type = json.value("Type", ""), .field = field};
  if (IsNode(json)) {
    node.begin = json["Pos"].value("Offset", std::size_t{0});
    node.end = json["End"].value("Offset", std::size_t{0});
  }
  if (const auto value = json.find("Value"); value != json.end() && value->is_string()) {
    node.value = value->get<std::string>();
  }
  if (const auto at = json.find("OpPos"); at != json.end()) {
    node.operator_begin = at->value("Offset", std::size_t{0});
  }
  node.negated = json.value("Negated", false);
  AddChildren(json, field, node.children);
  std::ranges::sort(node.children, {}, &SyntaxNode::begin);
  return node;
}

// Later versions of shfmt count the carriage return of a CRLF as part of the word before it.
void LeaveOutCarriageReturns(SyntaxNode& node, std::string_view source) {
  if (node.begin < node.end && node.end < source.size() && source.substr(node.end - 1, 2) == "\r\n")
    --node.end;
  for (SyntaxNode& child : node.children) LeaveOutCarriageReturns(child, source);
}

Execution RunShfmt(std::string_view source, const std::string& language, const std::string& file) {
  const auto shfmt = RequireProgram(
      "shfmt",
      fmt::format("whelk needs it to read the syntax of {}: install shfmt 3.6 or later", file));
  Execution run =
      Execute({.argv = {shfmt, "--to-json", "-ln", language, "--filename", file}},
              {.input = source, .output_limit = kShfmtMemory / 2, .memory_limit = kShfmtMemory});
  if (!run.excess.empty() || Contains(run.err, "stack overflow") ||
      Contains(run.err, "exceeded max depth") || JsonDepth(run.out) > kMaxTreeDepth) {
    throw Error(fmt::format("{} is nested more deeply than the limit of {} levels of syntax", file,
                            kMaxTreeDepth));
  }
  return run;
}

// Returns the offset that a "FILE:LINE:COLUMN:" message refers to,
// or the source's size if it has none.
std::size_t OffsetOf(std::string_view complaint, std::string_view file, std::string_view source) {
  if (!complaint.starts_with(file)) return source.size();
  const std::vector<std::string> fields = Split(complaint.substr(file.size()), ':');
  if (fields.size() < 4) return source.size();
  std::size_t offset = 0;
  for (auto line = ParseNumber<std::size_t>(fields[1]).value_or(0); line > 1; --line) {
    offset = std::min(source.find('\n', offset), source.size()) + 1;
  }
  const auto column = ParseNumber<std::size_t>(fields[2]).value_or(0);
  return column == 0 ? source.size() : offset + column - 1;
}

// May replace bytes of `source` that shfmt rejects, but never changes a position.
SyntaxNode ReadTree(std::string source, const std::string& language, const std::string& file) {
  if (source.size() > kMaxSourceSize) {
    throw Error(fmt::format("{} is larger than the limit of {} MiB for shell syntax", file,
                            kMaxSourceSize >> 20));
  }
  std::fill_n(source.begin(), source.size() - WithoutBom(source).size(), ' ');
  Execution run = RunShfmt(source, language, file);
  const bool bash_accepts = run.status.code != 0 && !SyntaxError(source, Dialect::kBash);
  for (std::size_t round = 0; run.status.code != 0 && round < kMaxMasks; ++round) {
    // A shell accepts any bytes, but shfmt accepts only UTF-8. Non-ASCII bytes are never syntax.
    const auto is_high = [](unsigned char byte) { return byte > 0x7f; };
    if (Contains(run.err, "invalid UTF-8") && std::ranges::any_of(source, is_high)) {
      std::ranges::replace_if(source, is_high, '.');
    } else if (!bash_accepts || !MaskWordAt(source, OffsetOf(run.err, file, source))) {
      break;
    }
    run = RunShfmt(source, language, file);
  }
  const Json json = Json::parse(run.out, nullptr, /*allow_exceptions=*/false);
  if (run.status.code != 0 || !json.is_object()) {
    throw Error(fmt::format(
        "shfmt cannot read {}: {}{}", file, Trim(LastLines(run.err, 5)),
        bash_accepts ? "; bash accepts it, so rewrite that code or exclude the file" : ""));
  }
  SyntaxNode tree = ToNode(json, "");
  LeaveOutCarriageReturns(tree, source);
  return tree;
}

void CollectFunctions(const SyntaxNode& node, std::vector<FunctionDefinition>& found) {
  for (const SyntaxNode& child : node.children) {
    if (node.type == "FuncDecl" && child.field == "Name") {
      found.push_back({child.value, node.begin, node.end});
    }
    CollectFunctions(child, found);
  }
}

}  // namespace

std::shared_ptr<const SyntaxNode> ParseShell(std::string_view source,
                                             const std::filesystem::path& file) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, std::shared_ptr<const SyntaxNode>> cache;
  // Bash's grammar also covers the sh scripts that use `local` or `function`.
  const std::string language = file.extension() == ".bats" ? "bats" : "bash";
  const std::lock_guard lock(mutex);
  auto& tree = cache[{language, std::string(source)}];
  if (!tree) tree = std::make_shared<SyntaxNode>(ReadTree(std::string(source), language, file));
  return tree;
}

std::vector<FunctionDefinition> Functions(const SyntaxNode& tree) {
  std::vector<FunctionDefinition> found;
  CollectFunctions(tree, found);
  return found;
}

}  // namespace whelk
