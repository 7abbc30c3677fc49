#include <algorithm>
#include <utility>

#include <whelk/bats/parse/compound_parser.hpp>
#include <whelk/bats/parse/outline.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

std::optional<Outline::Directive> ReadDirective(std::size_t begin, std::string_view comment) {
  if (!comment.starts_with('#')) return std::nullopt;
  comment = Trim(comment.substr(1));
  const std::string_view tool = comment.substr(0, comment.find_first_of(" \t"));
  if (tool == comment || !IsOneOf(tool, {"bats", "whelk"})) return std::nullopt;
  return Outline::Directive{begin, tool == "whelk", std::string(Trim(comment.substr(tool.size())))};
}

// `condition && action` is a short `if`, not a check.
bool IsAction(std::string_view command) {
  constexpr const char* kActions =
      ": . break cat cd chmod continue cp declare echo eval exit export fail false flunk kill ln"
      " load local mkdir mv popd printf pushd return rm rmdir run set shift shopt skip sleep source"
      " touch trap unset wait";
  return command.empty() || command == "(" || Contains(command, "=") || IsOneOf(command, kActions);
}

class OutlineParser : public CompoundParser {
 public:
  using CompoundParser::CompoundParser;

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
  // Where the parser is.
  struct Context {
    std::optional<std::size_t> function{};
    bool in_condition = false;
    bool in_substitution = false;
  };

  // The offsets must not decrease from one call to the next.
  std::size_t LineOf(std::size_t at) {
    const std::size_t from = std::exchange(counted_to_, at);
    return line_ +=
           static_cast<std::size_t>(std::ranges::count(text().substr(from, at - from), '\n'));
  }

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

  std::size_t EndOfLastCommand() const override { return last_end_; }

  void OnComment(std::size_t begin, std::string_view comment) override {
    const bool fresh = outline_.directives.empty() || outline_.directives.back().begin < begin;
    if (auto directive = ReadDirective(begin, comment); directive && fresh && StartsLine(begin)) {
      outline_.directives.push_back(*directive);
    }
  }

  void ReadSubstitution() override {
    const Context outer = std::exchange(context_, {.in_substitution = true});
    ReadList();
    Expect(Take(")"));
    context_ = outer;
  }

  void ReadCondition() override {
    const bool outer = std::exchange(context_.in_condition, true);
    ReadList();
    context_.in_condition = outer;
  }

  // Records a function whose body `read_body` reads.
  template <typename ReadBody>
  CheckSet ReadBodyOf(Outline::Function function, ReadBody read_body) {
    if (context_.in_substitution) return read_body();
    const std::size_t index = outline_.functions.size();
    outline_.functions.push_back(std::move(function));
    const Context outer = std::exchange(context_, {.function = index});
    CheckSet body = read_body();
    outline_.functions[index].end = position();
    context_ = outer;
    return body;
  }

  void OnComparison(std::size_t begin, std::size_t end) override {
    if (!context_.in_substitution && !context_.in_condition)
      outline_.comparisons.push_back({begin, end});
  }

  CheckSet ReadStatement() override {
    const std::size_t begin = position();
    const std::size_t index = outline_.statements.size();
    if (!context_.in_substitution)
      outline_.statements.push_back({.begin = begin, .line = LineOf(begin)});
    bool negated = false;
    CheckSet last = ReadPipeline(negated);
    std::size_t last_pipeline = begin;
    bool ends_in_and = false;
    bool chained = false;
    bool has_alternative = false;
    while (LookingAt("&&") || LookingAt("||")) {
      has_alternative = has_alternative || Peek() == '|';
      ends_in_and = Peek() == '&';
      chained = Take("&&") || Take("||");
      SkipLines();
      last_pipeline = position();
      last = ReadPipeline(negated);
    }
    if (!context_.in_substitution) {
      Outline::Statement& statement = outline_.statements[index];
      statement.end = last_end_;
      statement.last_pipeline = last_pipeline;
      statement.function = context_.function;
      statement.command = last.piped ? "" : last.command;
      statement.defines = last.defines && !chained;
      statement.in_condition = context_.in_condition;
      statement.triggers_errexit = !context_.in_condition && !negated && !ends_in_and &&
                                   Peek() != '&' && (last.piped || !last.command.empty());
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
      found = {.command = ReadCommand().command, .piped = true};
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
    const CheckSet body = ReadBodyOf({.test = outline_.tests.size() - 1, .begin = begin},
                                     [this] { return ReadListUntil("}"); });
    AppendChecks(outline_.unenforced_checks, body.certain);
    last_test_end_ = position();
    return CheckSet{.defines = true};
  }

  // Other functions may be meant for use in conditions, where errexit is off anyway.
  CheckSet ReadFunctionAfter(std::string_view name) override {
    SkipBlanks();
    if (const std::size_t start = position(); Take("(")) {
      SkipBlanks();
      if (!Take(")")) Seek(start);
    }
    SkipLines();
    const auto begin = static_cast<std::size_t>(name.data() - text().data());
    const CheckSet body =
        ReadBodyOf({.name = std::string(name), .begin = begin}, [this] { return ReadCommand(); });
    Seek(last_end_);
    if (name == "setup") AppendChecks(outline_.unenforced_checks, body.certain);
    return {.defines = true};
  }

  CheckSet ReadSimpleCommand() {
    const std::size_t begin = position();
    CheckSet found;
    for (std::size_t words = 0; true; SkipBlanks()) {
      if (words == 1 && Peek() == '(') {
        ReadFunctionAfter(found.command);
        SkipBlanks();
        return {.defines = true};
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
    if (IsOneOf(found.command, {"[", "test"})) OnComparison(begin, last_end_);
    return found;
  }

  Outline outline_;
  Context context_;
  std::size_t line_ = 1;
  std::size_t counted_to_ = 0;
  std::size_t last_end_ = 0;
  std::size_t last_test_end_ = 0;
  bool saw_code_ = false;
};

Outline OutlineOfLines(std::string_view text) {
  Outline outline;
  std::size_t begin = 0;
  for (const std::string& line : Lines(text)) {
    if (const auto header = ReadTestHeader(line)) outline.tests.push_back({*header, begin});
    if (const auto directive = ReadDirective(begin, Trim(line)))
      outline.directives.push_back(*directive);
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
