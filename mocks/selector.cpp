#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include <whelk/mocks/selector.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

bool IsLabelName(std::string_view text) {
  const auto alphanumeric = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; };
  const auto allowed = [&](char c) { return alphanumeric(c) || c == '-' || c == '_' || c == '.'; };
  return !text.empty() && text.size() <= 63 && alphanumeric(text.front()) &&
         alphanumeric(text.back()) && std::ranges::all_of(text, allowed);
}

class SelectorParser {
 public:
  explicit SelectorParser(std::string_view text) : rest_(Trim(text)) {}

  Selector Parse() {
    Selector selector;
    if (rest_.empty()) return selector;
    do {
      selector.push_back(ParseRequirement());
    } while (Skip(","));
    if (!rest_.empty()) throw Unexpected("',' or 'end of string'");
    return selector;
  }

 private:
  Requirement ParseRequirement() {
    if (Skip("!")) return {.key = Key(), .negated = true};
    Requirement requirement{.key = Key()};
    if (rest_.empty() || rest_.starts_with(',')) return requirement;
    requirement.negated = rest_.starts_with("!=") || rest_.starts_with("notin");
    if (Skip("==") || Skip("=") || Skip("!=")) {
      requirement.values.push_back(Value());
      return requirement;
    }
    if (!Skip("in") && !Skip("notin")) throw Unexpected("in, notin, =, ==, !=");
    if (!Skip("(")) throw Unexpected("'('");
    do {
      requirement.values.push_back(Value());
    } while (Skip(","));
    if (!Skip(")")) throw Unexpected("',' or ')'");
    return requirement;
  }

  std::string Key() {
    std::string key = Word();
    if (key.empty()) throw Unexpected("identifier");
    const std::size_t slash = key.find('/');
    if (slash == 0 || !IsLabelName(slash == std::string::npos ? key : key.substr(slash + 1))) {
      throw Error(fmt::format("unable to parse requirement: invalid label key \"{}\"", key));
    }
    return key;
  }

  std::string Value() {
    std::string value = Word();
    if (value.empty() || IsLabelName(value)) return value;
    throw Error(fmt::format("unable to parse requirement: invalid label value \"{}\"", value));
  }

  std::string Word() {
    std::string word(rest_.substr(0, rest_.find_first_of(" \t\r\n=!(),<>")));
    Skip(word);
    return word;
  }

  bool Skip(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_ = Trim(rest_.substr(token.size()));
    return true;
  }

  Error Unexpected(std::string_view expected) const {
    return Error{
        fmt::format("unable to parse requirement: found '{}', expected: {}", rest_, expected)};
  }

  std::string_view rest_;
};

}  // namespace

Selector ParseLabelSelector(std::string_view text) { return SelectorParser(text).Parse(); }

Selector ParseFieldSelector(std::string_view text) {
  Selector selector;
  for (const std::string& term : Split(text, ',')) {
    if (term.empty()) continue;
    const std::size_t equals = term.find('=');
    if (equals == std::string::npos) {
      throw Error(fmt::format("invalid selector: '{}'; can't understand '{}'", text, term));
    }
    const bool negated = equals > 0 && term[equals - 1] == '!';
    const bool doubled = !negated && term[equals + 1] == '=';
    selector.push_back({.key = term.substr(0, negated ? equals - 1 : equals),
                        .values = {term.substr(equals + (doubled ? 2 : 1))},
                        .negated = negated});
  }
  return selector;
}

bool Selects(const Selector& selector, const StringMap& labels) {
  return std::ranges::all_of(selector, [&](const Requirement& requirement) {
    const auto label = labels.find(requirement.key);
    const bool holds =
        label != labels.end() &&
        (requirement.values.empty() || std::ranges::count(requirement.values, label->second) > 0);
    return holds != requirement.negated;
  });
}

}  // namespace whelk::mocks::internal
