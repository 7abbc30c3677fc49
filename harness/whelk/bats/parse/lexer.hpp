// Steps over bash's words, comments and here-documents. `whelk run` needs only bash at run time,
// so it cannot ask shfmt where a test ends.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::bats {

// The text is not bash, as far as the lexer and the grammar above it know bash.
class Unreadable : public std::exception {};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}
  virtual ~Lexer() = default;

 protected:
  // Counts nesting while it lives, and throws Unreadable well before the stack runs out.
  class Nesting {
   public:
    explicit Nesting(Lexer& lexer);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --lexer_.depth_; }

   private:
    Lexer& lexer_;
  };

  // The grammar reads the commands of a `$(`, up to its `)`.
  virtual void ReadSubstitution() = 0;
  virtual void OnComment(std::size_t begin, std::string_view comment) = 0;

  std::string_view text() const { return text_; }
  std::size_t position() const { return at_; }
  void Seek(std::size_t position) { at_ = position; }
  bool AtEnd() const { return at_ >= text_.size(); }
  char Peek(std::size_t ahead = 0) const;
  bool LookingAt(std::string_view token) const;
  bool Take(std::string_view token);

  // A reserved word: the text, and then a delimiter.
  bool AtKeyword(std::string_view word) const;
  bool TakeKeyword(std::string_view word);

  // Blanks, escaped newlines and a comment; the same and any newlines, with their here-documents.
  void SkipBlanks();
  void SkipLines();

  // Each is empty, or false, if there is none here.
  std::string_view ReadWord();
  bool ReadRedirection();

  // `(( ... ))`. Stays put and returns false if it proves to be two subshells.
  bool SkipArithmetic();

  bool has_pending_documents() const { return !documents_.empty(); }

 private:
  struct Document {
    std::string delimiter;
    bool indented = false;
  };

  void SkipDocuments();
  bool SkipQuotedOrExpansion(bool in_double_quotes);
  void SkipEscapedUntil(char closer);
  void SkipNestedUntil(char opener, char closer, bool in_double_quotes);
  void SkipArray();

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::size_t retried_ = 0;
  std::vector<Document> documents_;
};

}  // namespace whelk::bats
