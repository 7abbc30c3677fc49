#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include <whelk/support/error.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/masking.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/statement_masking.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

constexpr std::size_t kMaxSourceSize = std::size_t{2} << 20;
constexpr std::size_t kMaxMasks = 1000;

struct ParsedScript {
  SyntaxNode tree{};
  std::vector<RefusedStatement> refused{};
};

// Later versions of shfmt count the carriage return of a CRLF as part of the word before it.
void LeaveOutCarriageReturns(SyntaxNode& node, std::string_view source) {
  if (node.begin < node.end && node.end < source.size() && source.substr(node.end - 1, 2) == "\r\n")
    --node.end;
  for (SyntaxNode& child : node.children) LeaveOutCarriageReturns(child, source);
}

// Returns the offset that a "FILE:LINE:COLUMN:" message refers to,
// or the source's size if it has none.
std::size_t OffsetOf(std::string_view message, std::string_view file, std::string_view source) {
  if (!message.starts_with(file)) return source.size();
  const std::vector<std::string> fields = Split(message.substr(file.size()), ':');
  if (fields.size() < 4) return source.size();
  std::size_t offset = 0;
  for (auto line = ParseNumber<std::size_t>(fields[1]).value_or(0); line > 1; --line) {
    offset = std::min(source.find('\n', offset), source.size()) + 1;
  }
  const auto column = ParseNumber<std::size_t>(fields[2]).value_or(0);
  return column == 0 ? source.size() : offset + column - 1;
}

// Returns what follows "FILE:LINE:COLUMN: " in shfmt's message.
std::string ReasonOf(std::string_view message, std::string_view file) {
  const std::size_t end = message.find(": ", file.size());
  return Printable(Trim(end == std::string_view::npos ? message : message.substr(end + 2)));
}

// Replaces the bytes of `source` that shfmt rejects, but never changes a position.
std::vector<RefusedStatement> MaskRefusedCode(std::string& source, const Shfmt& shfmt) {
  const bool bash_accepts = !SyntaxError(source, Dialect::kBash);
  // A shell accepts any bytes, but shfmt accepts only UTF-8. Non-ASCII bytes are never syntax.
  const auto is_high = [](unsigned char byte) { return byte > 0x7f; };
  std::vector<RefusedStatement> refused;
  const auto mask = [&](const std::string& message) {
    if (Contains(message, "invalid UTF-8") && std::ranges::any_of(source, is_high)) {
      std::ranges::replace_if(source, is_high, '.');
      return true;
    }
    if (!bash_accepts) return false;
    const std::size_t offset = OffsetOf(message, shfmt.file, source);
    if (MaskWordAt(source, offset)) return true;
    std::optional<RefusedStatement> statement = MaskStatementAt(source, offset, shfmt);
    if (!statement) return false;
    statement->message = ReasonOf(message, shfmt.file);
    std::erase_if(refused, [&](const auto& inner) { return inner.begin >= statement->begin; });
    refused.push_back(std::move(*statement));
    return true;
  };
  for (std::size_t round = 0; const auto message = shfmt.ErrorMessage(source); ++round) {
    if (round < kMaxMasks && mask(*message)) continue;
    throw Error(fmt::format(
        "shfmt cannot read {}: {}{}", shfmt.file, Trim(LastLines(*message, 5)),
        bash_accepts ? "; bash accepts it, so rewrite that code or exclude the file" : ""));
  }
  return refused;
}

// A probe would overwrite PIPESTATUS and $_, so the tree must still show that a statement reads
// one.
void MarkAsReadingStatus(SyntaxNode& node, const RefusedStatement& statement) {
  if (node.type == "Lit" && node.begin == statement.begin) node.value = "PIPESTATUS";
  for (SyntaxNode& child : node.children) MarkAsReadingStatus(child, statement);
}

ParsedScript ReadScript(std::string_view original, const Shfmt& shfmt) {
  if (original.size() > kMaxSourceSize) {
    throw Error(fmt::format("{} is larger than the limit of {} MiB for shell syntax", shfmt.file,
                            kMaxSourceSize >> 20));
  }
  std::string source(original);
  std::fill_n(source.begin(), source.size() - WithoutBom(source).size(), ' ');
  std::vector<RefusedStatement> refused;
  std::optional<SyntaxNode> tree = shfmt.Tree(source);
  if (!tree) {
    refused = MaskRefusedCode(source, shfmt);
    tree = shfmt.Tree(source);
  }
  if (!tree)
    throw Error("shfmt gives no syntax tree for " + shfmt.file + "; install shfmt 3.6 or later");
  LeaveOutCarriageReturns(*tree, source);
  for (const RefusedStatement& statement : refused) {
    static const Regex kReadsStatus(R"(PIPESTATUS|\$\{?_([^A-Za-z0-9_]|$))");
    const std::string text(original.substr(statement.begin, statement.end - statement.begin));
    if (kReadsStatus.Finds(text)) MarkAsReadingStatus(*tree, statement);
  }
  return {std::move(*tree), std::move(refused)};
}

std::shared_ptr<const ParsedScript> CachedScript(std::string_view source,
                                                 const std::filesystem::path& file) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, std::shared_ptr<const ParsedScript>> cache;
  // Bash's grammar also covers the sh scripts that use `local` or `function`.
  const std::string language = file.extension() == ".bats" ? "bats" : "bash";
  const std::lock_guard lock(mutex);
  auto& script = cache[{language, std::string(source)}];
  if (!script) script = std::make_shared<ParsedScript>(ReadScript(source, {language, file}));
  return script;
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
  const auto script = CachedScript(source, file);
  return {script, &script->tree};
}

std::vector<RefusedStatement> RefusedStatements(std::string_view source,
                                                const std::filesystem::path& file) {
  std::vector<RefusedStatement> refused = CachedScript(source, file)->refused;
  for (RefusedStatement& each : refused) {
    each.message = fmt::format("{}:{}: shfmt cannot read this statement ({})",
                               Printable(file.native()), LineAt(source, each.begin), each.message);
  }
  return refused;
}

std::vector<FunctionDefinition> Functions(const SyntaxNode& tree) {
  std::vector<FunctionDefinition> found;
  CollectFunctions(tree, found);
  return found;
}

}  // namespace whelk
