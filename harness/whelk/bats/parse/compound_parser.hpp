// Parses bash's lists and compound commands, only as far as is needed to find where each one ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <whelk/bats/parse/check_set.hpp>
#include <whelk/bats/parse/lexer.hpp>

namespace whelk::bats {

class CompoundParser : public Lexer {
 public:
  using Lexer::Lexer;

 protected:
  // The derived class reads what a compound command contains.
  virtual CheckSet ReadStatement() = 0;
  virtual void ReadCondition() = 0;
  virtual CheckSet ReadFunctionAfter(std::string_view name) = 0;
  virtual void OnComparison(std::size_t begin, std::size_t end) = 0;
  virtual std::size_t EndOfLastCommand() const = 0;

  // Throws a ParseFailure unless `found` is true.
  static void Expect(bool found);
  bool TakeSeparator();
  CheckSet ReadList();
  CheckSet ReadListUntil(std::string_view keyword);
  // Returns nothing, without moving, if no compound command starts here.
  std::optional<CheckSet> ReadCompound();

 private:
  bool AtListEnd() const;
  CheckSet ReadConditional();
  CheckSet ReadIf();
  CheckSet ReadLoopBody();
  CheckSet ReadCase();
};

}  // namespace whelk::bats
