// Splits the text of a .bats file into bash words, comments and here-documents. `whelk run` must
// work with only bash installed, so it cannot use shfmt.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace whelk::bats {

// Thrown when the text is not bash, as far as the lexer and the parser can tell.
class ParseFailure : public std::exception {};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}
  virtual ~Lexer() = default;

 protected:
  // Counts one level of nesting while it exists, and throws long before the stack is full.
  class Nesting {
   public:
    explicit Nesting(Lexer& lexer);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --lexer_.depth_; }

   private:
    Lexer& lexer_;
  };

  // The parser overrides this to read the commands after a `$(`, up to the `)`.
  virtual void ReadSubstitution() = 0;
  virtual void OnComment(std::size_t begin, std::string_view comment) = 0;

  std::string_view text() const { return text_; }
  std::size_t position() const { return at_; }
  void Seek(std::size_t position) { at_ = position; }
  bool AtEnd() const { return at_ >= text_.size(); }
  char Peek(std::size_t ahead = 0) const;
  bool LookingAt(std::string_view token) const;
  bool Take(std::string_view token);

  // Whether the next text is this reserved word, followed by a delimiter.
  bool AtKeyword(std::string_view word) const;
  bool TakeKeyword(std::string_view word);

  // SkipBlanks skips blanks, escaped newlines and a comment. SkipLines also skips newlines, with
  // their here-documents.
  void SkipBlanks();
  void SkipLines();

  // These return an empty word, or false, if there is no word or redirection here.
  std::string_view ReadWord();
  bool ReadRedirection();

  // Skips `(( ... ))`. Returns false without moving if the text turns out to be two subshells.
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
