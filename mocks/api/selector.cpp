#include <algorithm>
#include <cstdint>
#include <set>

#include <fmt/format.h>

#include <whelk/mocks/api/selector.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

constexpr std::string_view kNamePattern = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
constexpr std::string_view kDomainPattern =
    R"([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)";
constexpr std::string_view kNameRule =
    "consist of alphanumeric characters, '-', '_' or '.', and must start and end with an "
    "alphanumeric character";
constexpr std::string_view kSymbols = "=!(),<>";

using Problems = std::vector<std::string>;

bool MatchesPattern(const std::string& text, std::string_view pattern) {
  return Regex(fmt::format("^({})$", pattern)).Finds(text);
}

Problems KeyProblems(const std::string& key) {
  const std::string rule = fmt::format(
      "must {} (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '{}')",
      kNameRule, kNamePattern);
  const std::vector<std::string> parts = Split(key, '/');
  if (parts.size() > 2) {
    return {"a qualified name " + rule +
            " with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"};
  }
  Problems problems;
  if (parts.size() == 2 && parts[0].empty()) {
    problems.emplace_back("prefix part must be non-empty");
  } else if (parts.size() == 2 && !MatchesPattern(parts[0], kDomainPattern)) {
    problems.push_back(fmt::format(
        "prefix part a lowercase RFC 1123 subdomain must consist of lower case alphanumeric "
        "characters, '-' or '.', and must start and end with an alphanumeric character (e.g. "
        "'example.com', regex used for validation is '{}')",
        kDomainPattern));
  }
  const std::string& name = parts.back();
  if (name.empty()) problems.emplace_back("name part must be non-empty");
  if (name.size() > 63) problems.emplace_back("name part must be no more than 63 characters");
  if (!MatchesPattern(name, kNamePattern)) problems.push_back("name part " + rule);
  return problems;
}

Problems ValueProblems(const std::string& value) {
  Problems problems;
  if (value.size() > 63) problems.emplace_back("must be no more than 63 characters");
  if (!value.empty() && !MatchesPattern(value, kNamePattern)) {
    problems.push_back(
        fmt::format("a valid label must be an empty string or {} (e.g. 'MyValue',  or 'my_value',  "
                    "or '12345', regex used for validation is '({})?')",
                    kNameRule, kNamePattern));
  }
  return problems;
}

std::string Invalid(std::string_view field, const std::string& value, const Problems& problems) {
  return fmt::format("{}: Invalid value: {}: {}", field, GoQuoted(value), Join(problems, "; "));
}

void CheckValues(const Requirement& requirement) {
  Problems all;
  for (std::size_t at = 0; at < requirement.values.size(); ++at) {
    const std::string& value = requirement.values[at];
    if (requirement.order != 0 && !ParseNumber<std::int64_t>(value)) {
      all.push_back(
          Invalid("values[0]", value, {"for 'Gt', 'Lt' operators, the value must be an integer"}));
    }
    if (const Problems problems = ValueProblems(value); !problems.empty()) {
      all.push_back(Invalid(fmt::format("values[{}][{}]", at, requirement.key), value, problems));
    }
  }
  if (!all.empty()) throw Error(all.size() == 1 ? all[0] : "[" + Join(all, ", ") + "]");
}

class SelectorParser {
 public:
  explicit SelectorParser(std::string_view text) : rest_(Trim(text)) {}

  Selector Parse() {
    Selector selector;
    if (rest_.empty()) return selector;
    do {
      if (!AtWord() && Peek() != "!") {
        throw Unexpected(selector.empty() ? "!, identifier, or 'end of string'"
                                          : "identifier after ','");
      }
      try {
        CheckValues(selector.emplace_back(ParseRequirement()));
      } catch (const Error& error) {
        throw Error(fmt::format("unable to parse requirement: {}", error.what()));
      }
    } while (Skip(","));
    if (!rest_.empty()) throw Unexpected("',' or 'end of string'");
    return selector;
  }

 private:
  Requirement ParseRequirement() {
    Requirement requirement{.negated = Skip("!")};
    requirement.key = Word();
    if (const Problems problems = KeyProblems(requirement.key); !problems.empty()) {
      throw Error(Invalid("<nil>", requirement.key, problems));
    }
    const std::string_view relation = Peek();
    if (requirement.negated || relation.empty() || relation == ",") return requirement;
    requirement.negated = relation == "!=" || relation == "notin";
    if (relation == "<" || relation == ">") requirement.order = relation[0];
    if (Skip("in") || Skip("notin")) {
      requirement.values = ValueSet();
    } else if (Skip("=") || Skip("==") || Skip("!=") || Skip("<") || Skip(">")) {
      requirement.values = {rest_.empty() || Peek() == "," ? "" : Word()};
    } else {
      throw Unexpected("in, notin, =, ==, !=, gt, lt");
    }
    return requirement;
  }

  // Returns the values sorted. An omitted value is the empty string.
  std::vector<std::string> ValueSet() {
    if (!Skip("(")) throw Error(fmt::format("found '{}' expected: '('", Peek()));
    std::set<std::string> values;
    do {
      if (!AtWord() && Peek() != "," && Peek() != ")") {
        throw Unexpected(values.empty() ? "',', ')' or identifier" : "',', or identifier");
      }
      values.insert(AtWord() ? Word() : "");
    } while (Skip(","));
    if (!Skip(")")) throw Unexpected("',' or ')'");
    return {values.begin(), values.end()};
  }

  std::string Word() {
    if (!AtWord()) throw Unexpected("identifier");
    std::string word(Peek());
    Skip(word);
    return word;
  }

  bool AtWord() const { return !rest_.empty() && !Contains(kSymbols, rest_.substr(0, 1)); }

  // Returns the next token, or "" at the end.
  std::string_view Peek() const {
    if (AtWord()) return rest_.substr(0, rest_.find_first_of(" \t\r\n" + std::string(kSymbols)));
    return rest_.substr(0, rest_.starts_with("==") || rest_.starts_with("!=") ? 2 : 1);
  }

  bool Skip(std::string_view token) {
    if (Peek() != token) return false;
    rest_ = Trim(rest_.substr(token.size()));
    return true;
  }

  Error Unexpected(std::string_view expected) const {
    return Error{fmt::format("found '{}', expected: {}", Peek(), expected)};
  }

  std::string_view rest_;
};

bool MatchesValue(const Requirement& requirement, const std::string& value) {
  if (requirement.order == 0) {
    return requirement.values.empty() || std::ranges::count(requirement.values, value) > 0;
  }
  const auto number = ParseNumber<std::int64_t>(value);
  const auto bound = ParseNumber<std::int64_t>(requirement.values[0]);
  return number && (requirement.order == '<' ? number < bound : number > bound);
}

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
    const bool holds = label != labels.end() && MatchesValue(requirement, label->second);
    return holds != requirement.negated;
  });
}

}  // namespace whelk::mocks::internal
