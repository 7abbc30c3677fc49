#include <algorithm>

#include <fmt/format.h>

#include <whelk/bats/parse/checked_variables.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

// The POSIX runtime stores this many.
constexpr std::size_t kMostVariables = 8;

std::string_view LeadingName(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, IsWordCharacter)};
}

class VariableFinder {
 public:
  VariableFinder(std::string_view command, Dialect dialect) : rest_(command), dialect_(dialect) {}

  std::vector<std::string> Find() && {
    ScanUntil('\0', /*arithmetic=*/rest_.starts_with("(("), /*quoted=*/false, /*depth=*/0);
    names_.resize(std::min(names_.size(), kMostVariables));
    return std::move(names_);
  }

 private:
  bool Take(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void Skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

  void ScanUntil(char closer, bool arithmetic, bool quoted, int depth) {
    constexpr int kDeepest = 100;
    if (depth > kDeepest) rest_ = {};
    while (!rest_.empty() && !Take({&closer, 1})) {
      if (rest_.starts_with('\\') || rest_.starts_with("$$")) {
        Skip(2);
      } else if (!quoted && Take("'")) {
        Skip(rest_.find('\''));
        Skip(1);
      } else if (Take("\"")) {
        ScanUntil('"', arithmetic, /*quoted=*/true, depth + 1);
      } else if (Take("$(")) {
        ScanUntil(')', rest_.starts_with('('), /*quoted=*/false, depth + 1);
      } else if (!quoted && Take("(")) {
        ScanUntil(')', arithmetic, /*quoted=*/false, depth + 1);
      } else if (Take("${")) {
        if (!rest_.starts_with("#}")) static_cast<void>(Take("#") || Take("!"));
        ReadName(/*may_be_element=*/true);
      } else if (Take("$")) {
        if (!rest_.empty() && IsDigit(rest_.front()))
          Add(rest_.substr(0, 1));
        else
          ReadName(/*may_be_element=*/false);
      } else if (const std::string_view name = LeadingName(rest_); name.empty()) {
        Skip(1);
      } else if (arithmetic && !IsDigit(name.front())) {
        ReadName(/*may_be_element=*/true);
      } else {
        Skip(name.size());
      }
    }
  }

  void ReadName(bool may_be_element) {
    if (Take("#")) return Add("#");
    if (Take("*") || Take("@")) return Add("*");
    const std::string name(LeadingName(rest_));
    Skip(name.size());
    if (name.empty()) return;
    if (!may_be_element || !rest_.starts_with('[')) return Add(name);
    if (dialect_ == Dialect::kPosix) return;
    // Evaluating any other index could run a command, so the whole array is shown instead.
    const std::string_view index = rest_.substr(1, rest_.find(']') - 1);
    const bool literal = ParseNumber<unsigned>(index) && (index == "0" || index.front() != '0');
    Add(fmt::format("{}[{}]", name, literal ? index : "*"));
  }

  void Add(std::string_view name) {
    const bool changes = IsOneOf(name.substr(0, name.find('[')),
                                 "_ 0 BASH_COMMAND BASH_LINENO BASH_SOURCE BASHPID EPOCHREALTIME "
                                 "EPOCHSECONDS FUNCNAME LINENO PIPESTATUS RANDOM SECONDS SRANDOM");
    const bool valid = !IsDigit(name.front()) || ParseNumber<unsigned>(name);
    if (valid && !changes && std::ranges::count(names_, name) == 0) names_.emplace_back(name);
  }

  std::string_view rest_;
  Dialect dialect_;
  std::vector<std::string> names_;
};

}  // namespace

std::vector<std::string> CheckedVariables(std::string_view command, Dialect dialect) {
  return VariableFinder(command, dialect).Find();
}

std::string ValueWords(std::string_view command, Dialect dialect) {
  std::string words;
  for (const std::string& name : CheckedVariables(command, dialect)) {
    words += name == "#" || name == "*" ? fmt::format(R"( "{0}=${0}")", name)
                                        : fmt::format(R"( "{0}${{{0}+=}}${{{0}-}}")", name);
  }
  return words;
}

}  // namespace whelk::bats
