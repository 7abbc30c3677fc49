#include <algorithm>

#include <whelk/bats/parse/compound_parser.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {

void CompoundParser::Expect(bool found) {
  if (!found) throw ParseFailure();
}

bool CompoundParser::AtListEnd() const {
  return AtEnd() || Peek() == ')' || LookingAt(";;") || LookingAt(";&") ||
         std::ranges::any_of(std::initializer_list<std::string_view>{"}", "then", "elif", "else",
                                                                     "fi", "do", "done", "esac"},
                             [this](std::string_view word) { return AtKeyword(word); });
}

bool CompoundParser::TakeSeparator() { return !AtListEnd() && (Take(";") || Take("&")); }

CheckSet CompoundParser::ReadList() {
  const Nesting nesting(*this);
  CheckSet list;
  for (SkipLines(); !AtListEnd(); SkipLines()) {
    const std::size_t begin = position();
    const CheckSet statement = ReadStatement();
    // A statement that reads the status of the previous statement enforces that check itself.
    const std::string_view code =
        text().substr(begin, list.trailing.empty() ? 0 : EndOfLastCommand() - begin);
    if (Contains(code, "$?") || Contains(code, "PIPESTATUS")) list.trailing.clear();
    list.MarkFollowed();
    if (Peek() != '&') list.Add(statement);
    TakeSeparator();
  }
  return list;
}

std::optional<CheckSet> CompoundParser::ReadCompound() {
  if (TakeKeyword("{")) return ReadListUntil("}");
  if (SkipArithmetic()) return CheckSet{.command = "(("};
  if (Take("(")) {
    CheckSet found = ReadList();
    Expect(Take(")"));
    // Errexit enforces the subshell's own status.
    return CheckSet{.certain = found.certain, .command = "("};
  }
  if (TakeKeyword("[[")) return ReadConditional();
  if (TakeKeyword("if")) return ReadIf();
  if (TakeKeyword("case")) return ReadCase();
  if (TakeKeyword("while") || TakeKeyword("until")) {
    ReadCondition();
    return ReadLoopBody();
  }
  if (TakeKeyword("for") || TakeKeyword("select")) {
    SkipBlanks();
    if (!SkipArithmetic()) {
      ReadWord();
      SkipLines();
      const bool listed = TakeKeyword("in");
      for (SkipBlanks(); listed && !ReadWord().empty();) SkipBlanks();
    }
    SkipBlanks();
    Take(";");
    SkipLines();
    return ReadLoopBody();
  }
  if (!TakeKeyword("function")) return std::nullopt;
  SkipBlanks();
  return ReadFunctionAfter(ReadWord());
}

CheckSet CompoundParser::ReadListUntil(std::string_view keyword) {
  CheckSet found = ReadList();
  Expect(TakeKeyword(keyword));
  return found;
}

CheckSet CompoundParser::ReadConditional() {
  const std::size_t begin = position() - 2;
  for (SkipLines(); !TakeKeyword("]]");) {
    Expect(!AtEnd());
    if (ReadWord().empty()) Seek(position() + 1);
  }
  // A redirection would have to stay next to the command.
  const std::size_t next = text().find_first_not_of(" \t", position());
  if (next == std::string_view::npos || Contains("\n;|)#", text().substr(next, 1)) ||
      text().substr(next, 2) == "&&")
    OnComparison(begin, position());
  return {.command = "[["};
}

CheckSet CompoundParser::ReadIf() {
  CheckSet found;
  do {
    ReadCondition();
    Expect(TakeKeyword("then"));
    found.Add(ReadList());
  } while (TakeKeyword("elif"));
  if (TakeKeyword("else")) found.Add(ReadList());
  Expect(TakeKeyword("fi"));
  return found;
}

CheckSet CompoundParser::ReadLoopBody() {
  const bool braces = TakeKeyword("{");
  Expect(braces || TakeKeyword("do"));
  CheckSet body = ReadListUntil(braces ? "}" : "done");
  body.MarkFollowed();  // The next iteration follows the body.
  return body;
}

CheckSet CompoundParser::ReadCase() {
  SkipBlanks();
  ReadWord();
  SkipLines();
  Expect(TakeKeyword("in"));
  CheckSet found;
  for (SkipLines(); !TakeKeyword("esac"); SkipLines()) {
    Take("(");
    do {
      SkipBlanks();
      ReadWord();
      SkipBlanks();
    } while (Take("|"));
    Expect(Take(")"));
    found.Add(ReadList());
    static_cast<void>(Take(";;&") || Take(";;") || Take(";&"));
  }
  return found;
}

}  // namespace whelk::bats
