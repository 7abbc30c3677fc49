// Parses only as much of bash's grammar as is needed to find where each statement ends.
#include <algorithm>
#include <utility>

#include <whelk/bats/parse/lexer.hpp>
#include <whelk/bats/parse/outline.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

using Checks = std::vector<Outline::UnenforcedCheck>;

std::optional<std::string> ReadDirective(std::string_view comment) {
  if (!comment.starts_with('#')) return std::nullopt;
  comment = Trim(comment.substr(1));
  if (!comment.starts_with("bats ") && !comment.starts_with("bats\t")) return std::nullopt;
  return std::string(Trim(comment.substr(4)));
}

// `condition && action` is a short `if`, not a check.
bool IsAction(std::string_view command) {
  constexpr const char* kActions =
      ": . break cat cd chmod continue cp declare echo eval exit export fail false flunk kill ln"
      " load local mkdir mv popd printf pushd return rm rmdir run set shift shopt skip sleep source"
      " touch trap unset wait";
  return command.empty() || Contains(command, "=") || IsOneOf(command, kActions);
}

void Append(Checks& to, const Checks& more) { to.insert(to.end(), more.begin(), more.end()); }

class OutlineParser : public Lexer {
 public:
  using Lexer::Lexer;

  Outline Read() && {
    for (SkipLines(); !AtEnd(); SkipLines()) {
      const std::size_t first_test = outline_.tests.size();
      const std::size_t begin = LineStart(position());
      ReadStatement();
      const std::size_t end = last_end_;
      TakeSeparator();
      const bool alone = end == last_test_end_ && EndsLine(end) && !has_pending_documents();
      if (alone && outline_.tests.size() == first_test + 1 &&
          outline_.tests.back().begin == begin) {
        outline_.tests.back().end = end;
        outline_.tests.back().follows_code = std::exchange(saw_code_, false);
      } else {
        saw_code_ = true;
      }
    }
    outline_.ends_with_code = saw_code_;
    std::ranges::sort(outline_.unenforced_checks, {}, &Outline::UnenforcedCheck::end);
    return std::move(outline_);
  }

 private:
  // The unenforced checks in a piece of code, and those that are unenforced only if more code
  // follows.
  struct CheckSet {
    Checks certain{};
    Checks trailing{};
    std::string_view command{};  // The first word, if the code is a simple command.

    void Add(const CheckSet& other) {
      Append(certain, other.certain);
      Append(trailing, other.trailing);
    }
    void MarkFollowed() { Append(certain, std::exchange(trailing, {})); }
  };

  std::size_t LineStart(std::size_t at) const {
    return at == 0 ? 0 : text().rfind('\n', at - 1) + 1;
  }

  bool StartsLine(std::size_t at) const {
    const std::size_t before =
        at == 0 ? std::string_view::npos : text().find_last_not_of(" \t", at - 1);
    return before == std::string_view::npos || text()[before] == '\n';
  }

  bool EndsLine(std::size_t at) const {
    const std::size_t next = text().find_first_not_of(" \t", at);
    return next == std::string_view::npos || text()[next] == '\n' || text()[next] == '#';
  }

  void OnComment(std::size_t begin, std::string_view comment) override {
    const bool fresh = outline_.directives.empty() || outline_.directives.back().begin < begin;
    if (auto directive = ReadDirective(comment); directive && fresh && StartsLine(begin)) {
      outline_.directives.push_back({begin, *directive});
    }
  }

  void ReadSubstitution() override {
    ReadList();
    Expect(Take(")"));
  }

  static void Expect(bool found) {
    if (!found) throw ParseFailure();
  }

  bool AtListEnd() const {
    return AtEnd() || Peek() == ')' || LookingAt(";;") || LookingAt(";&") ||
           std::ranges::any_of(std::initializer_list<std::string_view>{"}", "then", "elif", "else",
                                                                       "fi", "do", "done", "esac"},
                               [this](std::string_view word) { return AtKeyword(word); });
  }

  bool TakeSeparator() { return !AtListEnd() && (Take(";") || Take("&")); }

  CheckSet ReadList() {
    const Nesting nesting(*this);
    CheckSet list;
    for (SkipLines(); !AtListEnd(); SkipLines()) {
      const std::size_t begin = position();
      const CheckSet statement = ReadStatement();
      // A statement that reads the status of the previous statement enforces that check itself.
      const std::string_view code =
          text().substr(begin, list.trailing.empty() ? 0 : last_end_ - begin);
      if (Contains(code, "$?") || Contains(code, "PIPESTATUS")) list.trailing.clear();
      list.MarkFollowed();
      if (Peek() != '&') list.Add(statement);
      TakeSeparator();
    }
    return list;
  }

  CheckSet ReadStatement() {
    const std::size_t begin = position();
    bool negated = false;
    CheckSet last = ReadPipeline(negated);
    bool chained = false;
    bool has_alternative = false;
    while (LookingAt("&&") || LookingAt("||")) {
      has_alternative = has_alternative || Peek() == '|';
      chained = Take("&&") || Take("||");
      SkipLines();
      last = ReadPipeline(negated);
    }
    if (negated || (chained && !has_alternative && !IsAction(last.command))) {
      return {.trailing = {{begin, last_end_, negated}}};
    }
    return last;
  }

  CheckSet ReadPipeline(bool& negated) {
    negated = false;
    for (bool prefixed = true; prefixed; SkipBlanks()) {
      const bool bang = TakeKeyword("!");
      negated = negated != bang;
      prefixed = bang || TakeKeyword("time");
    }
    CheckSet found = ReadCommand();
    while (!LookingAt("||") && (Take("|&") || Take("|"))) {
      SkipLines();
      found = {.command = ReadCommand().command};
    }
    return found;
  }

  // Also skips the blanks after the command. `last_end_` is left before those blanks.
  CheckSet ReadCommand() {
    const Nesting nesting(*this);
    std::optional<CheckSet> found = ReadTest();
    if (!found) found = ReadCompound();
    if (!found) return ReadSimpleCommand();
    do {
      last_end_ = position();
      SkipBlanks();
    } while (ReadRedirection());
    return *found;
  }

  std::optional<CheckSet> ReadTest() {
    if (!StartsLine(position())) return std::nullopt;
    const std::size_t begin = LineStart(position());
    const auto header = ReadTestHeader(text().substr(begin, text().find('\n', begin) - begin));
    if (!header || (!outline_.tests.empty() && outline_.tests.back().begin >= begin))
      return std::nullopt;
    outline_.tests.push_back({*header, begin});
    Seek(begin + header->length);
    Append(outline_.unenforced_checks, ReadList().certain);
    Expect(TakeKeyword("}"));
    last_test_end_ = position();
    return CheckSet{};
  }

  std::optional<CheckSet> ReadCompound() {
    if (TakeKeyword("{")) return ReadListUntil("}");
    if (SkipArithmetic()) return CheckSet{.command = "(("};
    if (Take("(")) {
      CheckSet found = ReadList();
      Expect(Take(")"));
      return CheckSet{.certain = found.certain};  // Errexit enforces the subshell's own status.
    }
    if (TakeKeyword("[[")) return ReadConditional();
    if (TakeKeyword("if")) return ReadIf();
    if (TakeKeyword("case")) return ReadCase();
    if (TakeKeyword("while") || TakeKeyword("until")) {
      ReadList();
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

  CheckSet ReadListUntil(std::string_view keyword) {
    CheckSet found = ReadList();
    Expect(TakeKeyword(keyword));
    return found;
  }

  CheckSet ReadConditional() {
    for (SkipLines(); !TakeKeyword("]]");) {
      Expect(!AtEnd());
      if (ReadWord().empty()) Seek(position() + 1);
    }
    return {.command = "[["};
  }

  CheckSet ReadIf() {
    CheckSet found;
    do {
      ReadListUntil("then");
      found.Add(ReadList());
    } while (TakeKeyword("elif"));
    if (TakeKeyword("else")) found.Add(ReadList());
    Expect(TakeKeyword("fi"));
    return found;
  }

  CheckSet ReadLoopBody() {
    const bool braces = TakeKeyword("{");
    Expect(braces || TakeKeyword("do"));
    CheckSet body = ReadListUntil(braces ? "}" : "done");
    body.MarkFollowed();  // The next iteration follows the body.
    return body;
  }

  CheckSet ReadCase() {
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

  // Other functions may be meant for use in conditions, where errexit is off anyway.
  CheckSet ReadFunctionAfter(std::string_view name) {
    SkipBlanks();
    if (const std::size_t start = position(); Take("(")) {
      SkipBlanks();
      if (!Take(")")) Seek(start);
    }
    SkipLines();
    const CheckSet body = ReadCommand();
    Seek(last_end_);
    if (name == "setup") Append(outline_.unenforced_checks, body.certain);
    return {};
  }

  CheckSet ReadSimpleCommand() {
    const std::size_t begin = position();
    CheckSet found;
    for (std::size_t words = 0; true; SkipBlanks()) {
      if (words == 1 && Peek() == '(') {
        ReadFunctionAfter(found.command);
        SkipBlanks();
        return {};
      }
      if (found.command == "coproc" && AtKeyword("{")) return ReadCommand();
      if (!ReadRedirection()) {
        const std::string_view word = ReadWord();
        if (word.empty()) break;
        // The command's name comes after any assignments.
        if (words++ == 0 || Contains(found.command, "=")) found.command = word;
      }
      last_end_ = position();
    }
    Expect(position() > begin);
    return found;
  }

  Outline outline_;
  std::size_t last_end_ = 0;
  std::size_t last_test_end_ = 0;
  bool saw_code_ = false;
};

Outline OutlineOfLines(std::string_view text) {
  Outline outline;
  std::size_t begin = 0;
  for (const std::string& line : Lines(text)) {
    if (const auto header = ReadTestHeader(line)) outline.tests.push_back({*header, begin});
    if (const auto directive = ReadDirective(Trim(line)))
      outline.directives.push_back({begin, *directive});
    begin += line.size() + 1;
  }
  return outline;
}

}  // namespace

Outline ReadOutline(std::string_view text) {
  try {
    return OutlineParser(text).Read();
  } catch (const ParseFailure&) {
    return OutlineOfLines(text);
  }
}

}  // namespace whelk::bats
