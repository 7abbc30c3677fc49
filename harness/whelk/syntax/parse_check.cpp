#include <vector>

#include <whelk/process/execute.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>

namespace whelk {
namespace {

std::vector<std::string> CommentWords(std::string_view comment) {
  std::vector<std::string> words = Split(ReplaceAll(Trim(comment), "\t", " "), ' ');
  std::erase(words, "");
  return words;
}

}  // namespace

std::string_view ShebangOf(std::string_view source) {
  source = WithoutBom(source);
  return source.substr(0, source.starts_with("#!") ? source.find('\n') : 0);
}

std::string Interpreter(std::string_view source) {
  const std::string_view shebang = ShebangOf(source);
  if (shebang.empty()) return {};
  for (const std::string& word : CommentWords(shebang.substr(2))) {
    std::string name = std::filesystem::path(word).filename();
    if (!IsOneOf(name, "env busybox") && !word.starts_with('-') && !Contains(word, "="))
      return name;
  }
  return {};
}

Dialect DeclaredDialect(std::string_view source) {
  std::string shell = Interpreter(source);
  for (const std::string& line : Lines(WithoutBom(source))) {
    const std::string_view text = Trim(line);
    if (text.empty()) continue;
    if (!text.starts_with('#')) break;
    const std::vector<std::string> words = CommentWords(text.substr(1));
    if (words.empty() || words[0] != "shellcheck") continue;
    for (const std::string& word : words) {
      if (word.starts_with("shell=")) shell = word.substr(word.find('=') + 1);
    }
  }
  const ShellInfo* known = ShellForShebang(shell);
  return known != nullptr ? known->dialect : Dialect::kBash;
}

std::optional<std::string> SyntaxError(std::string_view source, Dialect dialect) {
  const std::string shell = RequireProgram(dialect == Dialect::kPosix ? "sh" : "bash",
                                           "whelk needs it to check the syntax of mutants");
  Command command{.argv = {shell, "-n"}, .environment = {{"LC_ALL", "C"}}};
  // With -n, a script's own `shopt -s extglob` never takes effect.
  if (dialect == Dialect::kBash) command.argv.insert(command.argv.end(), {"-O", "extglob"});
  const std::string script(WithoutBom(source));
  const Execution run = Execute(command, {.input = script});
  std::string message = ReplaceAll(Trim(run.err), shell + ": ", "");
  if (run.status.code != 0) return message;
  if (dialect == Dialect::kPosix || Contains(message, "here-document")) return std::nullopt;
  // At a malformed [[ ]], bash stops reading and exits 0. An appended ")" then causes no error.
  if (Execute(command, {.input = script + "\n\n)\n"}).status.code != 0) return std::nullopt;
  return message.empty() ? "a [[ ]] is malformed" : message;
}

}  // namespace whelk
