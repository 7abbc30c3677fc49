#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include <whelk/suggest/shell_text.hpp>
#include <whelk/suggest/suggested_file.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kMarker = "# Suggested by whelk mutate.";
constexpr std::string_view kIntroduction =
    " These tests record what the code does now, so confirm that each\n"
    "# behaviour is right. You may edit this file: whelk only appends to it.\n"
    "# Run it with `whelk run`, because bats does not have the whelk_* functions.\n";
constexpr const char* kLoadLibrary = "bats_load_library whelk";

std::string CommentText(std::string_view text) { return ReplaceAll(Printable(text), "\n", " "); }

bool Defines(const bats::TestFile& file, std::string_view function) {
  return std::ranges::count(file.outline().functions, function, &bats::Outline::Function::name) > 0;
}

// Returns the statements that the tests of `origin` need when they are in `file`.
std::vector<std::string> ContextOf(const bats::TestFile& origin, const fs::path& file) {
  std::vector<std::string> code = TopLevelCode(origin);
  std::erase(code, kLoadLibrary);
  const fs::path way =
      ("/" / origin.path()).parent_path().lexically_relative(("/" / file).parent_path());
  if (way != ".") {
    code.insert(code.begin(),
                fmt::format(R"(BATS_TEST_DIRNAME=$(cd "${{BATS_TEST_FILENAME%/*}}"/{} && pwd))",
                            ShellQuote(way.native())));
  }
  return code;
}

// Separates the statements of several lines from their neighbours.
std::string JoinStatements(const std::vector<std::string>& statements, std::string_view indent) {
  std::string text;
  bool was_long = false;
  for (const std::string& statement : statements) {
    const bool is_long = Contains(statement, "\n");
    if (!text.empty() && (is_long || was_long)) text += '\n';
    text += IndentCode(statement, indent);
    was_long = is_long;
  }
  return text;
}

std::string ShellsDirective(const std::vector<Draft>& drafts) {
  const std::vector<const ShellInfo*>& shells = drafts.front().base->file().shells();
  const bool all_agree = std::ranges::all_of(
      drafts, [&](const Draft& draft) { return draft.base->file().shells() == shells; });
  std::vector<std::string> names;
  names.reserve(shells.size());
  for (const ShellInfo* shell : shells) names.emplace_back(shell->name);
  return all_agree && !names.empty() ? "# whelk shells=" + Join(names, ",") + '\n' : "";
}

class FileWriter {
 public:
  FileWriter(std::string existing, fs::path file)
      : file_(std::move(file)), result_{std::move(existing)} {}

  FileText Append(const std::vector<Draft>& drafts) {
    std::string& text = result_.text;
    if (text.empty()) Start(drafts);
    if (!text.ends_with('\n')) text += '\n';
    const bats::TestFile parsed(file_, text);
    for (const bats::Test& test : parsed.blocks()) titles_.insert(test.title);
    top_level_ = TopLevelCode(parsed);
    if (std::erase(top_level_, kLoadLibrary) == 0) text += fmt::format("\n{}\n", kLoadLibrary);
    std::erase_if(top_level_,
                  [](const std::string& code) { return code.starts_with("set_up_as_"); });
    for (const Draft& draft : drafts) AppendTest(draft);
    return result_;
  }

 private:
  // If all the tests need the same top-level code, the file has it as its own.
  void Start(const std::vector<Draft>& drafts) {
    result_.text =
        fmt::format("{}{}{}\n{}\n", kMarker, kIntroduction, ShellsDirective(drafts), kLoadLibrary);
    const std::vector<std::string> context = ContextOf(drafts.front().base->file(), file_);
    const bool is_shared = std::ranges::all_of(drafts, [&](const Draft& draft) {
      return ContextOf(draft.base->file(), file_) == context;
    });
    if (is_shared && !context.empty()) result_.text += '\n' + JoinStatements(context, "");
  }

  // Returns the name of a function that sets up the draft's context, or "" if the file has it.
  std::string ContextFunction(const BaseTest& base) {
    const bats::TestFile& origin = base.file();
    std::vector<std::string> code = ContextOf(origin, file_);
    if (origin.path() == file_ || code.empty() || code == top_level_) return "";
    for (const char* hook : {"setup_file", "setup"}) {
      // A helper may define the hook.
      const bool may_load = std::ranges::any_of(code, [](const std::string& statement) {
        return statement.starts_with("load ") || statement.starts_with("source ") ||
               statement.starts_with(". ");
      });
      if (Defines(origin, hook)) {
        code.emplace_back(hook);
      } else if (may_load && hook == std::string_view("setup")) {
        code.emplace_back("if [ \"$(command -v setup)\" = setup ]; then setup; fi");
      }
    }
    const std::string body = "() {\n" + JoinStatements(code, base.indent()) + "}\n";
    std::string stem = "set_up_as_" + origin.path().stem().string();
    std::ranges::replace_if(
        stem, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; }, '_');
    std::string name = stem;
    for (int number = 2; Contains(result_.text, name + "()"); ++number) {
      if (Contains(result_.text, name + body)) return name;
      name = fmt::format("{}_{}", stem, number);
    }
    result_.text += fmt::format("\n# The top-level code and the set-up of {}.\n{}{}",
                                CommentText(origin.path().native()), name, body);
    return name;
  }

  void AppendTest(const Draft& draft) {
    const std::string context = ContextFunction(*draft.base);
    std::string title = draft.Title();
    for (int number = 2; !titles_.insert(title).second; ++number)
      title = fmt::format("{} ({})", draft.Title(), number);
    result_.titles.push_back(title);

    std::string& text = result_.text;
    text += '\n';
    std::set<std::string> comments;
    for (const Candidate* each : draft.kills) {
      const std::string comment = CommentText(
          fmt::format("# Kills a mutant of {}: {}", each->mutant.file.string(), each->mutant.why));
      if (comments.insert(comment).second) text += comment + '\n';
    }
    if (draft.condition.fault == "hangs" && draft.condition.tool != "timeout")
      text += "# Run it with --virtual-time, or it waits for the timeout.\n";
    text += fmt::format("@test \"{}\" {{\n{}{}}}\n", title,
                        context.empty() ? "" : draft.base->indent() + context + '\n', draft.Body());
  }

  fs::path file_;
  FileText result_;
  std::vector<std::string> top_level_;
  std::set<std::string> titles_;
};

}  // namespace

std::string ReadSuggestedFile(const fs::path& file) {
  if (!fs::exists(file)) return "";
  if (!fs::is_regular_file(file)) throw Error("--suggest: " + file.string() + " is not a file");
  std::string text = ReadFile(file);
  if (!text.empty() && !Contains(text, kMarker)) {
    throw Error(fmt::format(
        "--suggest: whelk did not write {}, because it lacks the comment `{}`; name a new file",
        file.string(), kMarker));
  }
  return text;
}

FileText AppendDrafts(const std::string& existing, const std::vector<Draft>& drafts,
                      const fs::path& file) {
  return drafts.empty() ? FileText{existing} : FileWriter(existing, file).Append(drafts);
}

}  // namespace whelk::suggest
