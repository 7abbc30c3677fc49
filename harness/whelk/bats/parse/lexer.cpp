#include <algorithm>
#include <utility>

#include <whelk/bats/parse/lexer.hpp>

namespace whelk::bats {
namespace {

bool IsAnyOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool EndsWord(char c) { return c == '\0' || IsAnyOf(c, " \t\n;&|()<>"); }

}  // namespace

Lexer::Nesting::Nesting(Lexer& lexer) : lexer_(lexer) {
  constexpr int kDeepest = 200;
  if (lexer_.depth_ >= kDeepest) throw ParseFailure();
  ++lexer_.depth_;
}

char Lexer::Peek(std::size_t ahead) const {
  return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
}

bool Lexer::LookingAt(std::string_view token) const {
  return !AtEnd() && text_.substr(at_).starts_with(token);
}

bool Lexer::Take(std::string_view token) {
  if (!LookingAt(token)) return false;
  at_ += token.size();
  return true;
}

bool Lexer::AtKeyword(std::string_view word) const {
  return LookingAt(word) && EndsWord(Peek(word.size()));
}

bool Lexer::TakeKeyword(std::string_view word) { return AtKeyword(word) && Take(word); }

void Lexer::SkipBlanks() {
  while (Take(" ") || Take("\t") || Take("\\\n")) {
  }
  if (Peek() != '#') return;
  const std::size_t begin = std::exchange(at_, std::min(text_.find('\n', at_), text_.size()));
  OnComment(begin, text_.substr(begin, at_ - begin));
}

void Lexer::SkipLines() {
  for (SkipBlanks(); Take("\n"); SkipBlanks()) SkipDocuments();
}

void Lexer::SkipDocuments() {
  for (const Document& document : std::exchange(documents_, {})) {
    for (bool ended = false; !ended;) {
      if (AtEnd()) throw ParseFailure();
      while (document.indented && Take("\t")) {
      }
      // Bash also accepts `EOF)`, which closes a substitution.
      ended = Take(document.delimiter) && (AtEnd() || IsAnyOf(Peek(), "\n)"));
      if (!ended || Peek() == '\n') at_ = std::min(text_.find('\n', at_), text_.size() - 1) + 1;
    }
  }
}

void Lexer::SkipEscapedUntil(char closer) {
  for (; Peek() != closer; at_ += Peek() == '\\' ? 2U : 1U) {
    if (AtEnd()) throw ParseFailure();
  }
  ++at_;
}

void Lexer::SkipNestedUntil(char opener, char closer, bool in_double_quotes) {
  const Nesting nesting(*this);
  for (int open = 1; open > 0;) {
    if (AtEnd()) throw ParseFailure();
    if (Peek() != closer && SkipQuotedOrExpansion(in_double_quotes)) continue;
    const char c = text_[at_++];
    if (c == closer) --open;
    if (c == opener) ++open;
  }
}

bool Lexer::SkipQuotedOrExpansion(bool in_double_quotes) {
  if (!IsAnyOf(Peek(), "\\'\"`$")) return false;
  if (Take("\\") || Take("$$")) {
    if (text_[at_ - 1] == '\\' && !AtEnd()) ++at_;
  } else if (!in_double_quotes && Take("'")) {
    const std::size_t closing = text_.find('\'', at_);
    if (closing == std::string_view::npos) throw ParseFailure();
    at_ = closing + 1;
  } else if (!in_double_quotes && Take("$'")) {
    SkipEscapedUntil('\'');
  } else if (Take("`")) {
    SkipEscapedUntil('`');
  } else if (Take("\"")) {
    SkipNestedUntil('\0', '"', /*in_double_quotes=*/true);
  } else if (Take("${")) {
    SkipNestedUntil('\0', '}', /*in_double_quotes=*/false);
  } else if (LookingAt("$(")) {
    ++at_;
    if (SkipArithmetic()) return true;
    ++at_;
    // The body of a here-document that was opened before the substitution starts after it.
    std::vector<Document> outer = std::exchange(documents_, {});
    ReadSubstitution();
    documents_.insert(documents_.begin(), outer.begin(), outer.end());
  } else {
    return false;
  }
  return true;
}

bool Lexer::SkipArithmetic() {
  const std::size_t start = at_;
  if (!Take("((")) return false;
  SkipNestedUntil('(', ')', /*in_double_quotes=*/false);
  if (Take(")")) return true;
  // The total is limited, because reading again at each of many levels would take exponential time.
  retried_ += at_ - start;
  if (retried_ > 16 * text_.size()) throw ParseFailure();
  at_ = start;
  return false;
}

void Lexer::SkipArray() {
  const Nesting nesting(*this);
  for (SkipLines(); !Take(")"); SkipLines()) {
    if (ReadWord().empty()) throw ParseFailure();
  }
}

std::string_view Lexer::ReadWord() {
  const std::size_t start = at_;
  while (true) {
    if (SkipQuotedOrExpansion(/*in_double_quotes=*/false)) continue;
    const char before = at_ > start ? text_[at_ - 1] : ' ';
    if (Take("<(") || Take(">(")) {
      ReadSubstitution();
    } else if (before == '=' && Take("(")) {
      SkipArray();
    } else if (IsAnyOf(before, "?*+@!") && !LookingAt("()") && Take("(")) {
      SkipNestedUntil('(', ')', /*in_double_quotes=*/false);
    } else if (EndsWord(Peek())) {
      return text_.substr(start, at_ - start);
    } else {
      ++at_;
    }
  }
}

bool Lexer::ReadRedirection() {
  const std::size_t start = at_;
  while (Peek() >= '0' && Peek() <= '9') ++at_;
  const bool document = LookingAt("<<") && !LookingAt("<<<");
  const bool indented = LookingAt("<<-");
  const auto operators = {"<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">", "&>>", "&>"};
  if (LookingAt("<(") || LookingAt(">(") ||
      !std::ranges::any_of(operators, [this](const char* token) { return Take(token); })) {
    at_ = start;
    return false;
  }
  SkipBlanks();
  std::string target(ReadWord());
  if (target.empty()) throw ParseFailure();
  if (document) {
    std::erase_if(target, [](char c) { return IsAnyOf(c, "'\"\\"); });
    documents_.push_back({std::move(target), indented});
  }
  return true;
}

}  // namespace whelk::bats
