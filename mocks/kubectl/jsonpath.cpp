#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/kubectl/jsonpath.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal::jsonpath {
namespace {

constexpr auto kNotFound = std::string_view::npos;

// Decodes a Go string literal, which is given with its quotes.
std::string Unquote(std::string_view quoted) {
  const auto invalid = [&] {
    return Error(fmt::format("unquote string {} error invalid syntax", quoted));
  };
  std::string text;
  for (std::string_view rest = quoted.substr(1, quoted.size() - 2); !rest.empty();) {
    if (rest.front() != '\\') {
      text += rest.front();
      rest.remove_prefix(1);
    } else if (const std::size_t known = std::string_view("abfnrtv\\").find(rest[1]);
               known != kNotFound || rest[1] == quoted.front()) {
      text += known == kNotFound ? rest[1] : "\a\b\f\n\r\t\v\\"[known];
      rest.remove_prefix(2);
    } else {
      if (rest.size() < 4) throw invalid();
      const bool hex = rest[1] == 'x';
      const char* last = rest.data() + 4;
      unsigned char byte = 0;
      const auto [end, error] = std::from_chars(&rest[hex ? 2 : 1], last, byte, hex ? 16 : 8);
      if (error != std::errc{} || end != last) throw invalid();
      text += static_cast<char>(byte);
      rest.remove_prefix(4);
    }
  }
  return text;
}

Slice ParseSlice(std::string_view text) {
  const std::vector<std::string> parts = Split(text == "*" ? ":" : text, ':');
  const auto number = [&](std::size_t index) -> std::optional<std::int64_t> {
    if (index >= parts.size() || parts[index].empty()) return std::nullopt;
    const auto value = ParseNumber<std::int32_t>(parts[index]);
    if (!value || parts.size() > 3) throw Error(fmt::format("invalid array index {}", text));
    return value;
  };
  return {.start = number(0), .end = number(1), .stride = number(2), .single = parts.size() == 1};
}

// Parses one action, starting after its opening brace.
class ActionParser {
 public:
  ActionParser(std::string_view text, int depth) : rest_(text), depth_(depth) {
    if (depth > kMaxDepth) throw Error(fmt::format("nested more than {} deep", kMaxDepth));
  }

  Path Parse() {
    while (!Skip("}")) {
      if (rest_.empty() || rest_.front() == '\n' || rest_.front() == '\r') {
        throw Error("unclosed action");
      }
      ParseStep();
    }
    return std::move(path_);
  }

  std::string_view rest() const { return rest_; }

 private:
  void ParseStep() {
    const char next = rest_.front();
    if (Skip(" ") || Skip("@") || Skip("$")) return;
    if (Skip("[?(")) return ParseFilter();
    if (Skip("[")) return ParseBrackets();
    if (Skip("..")) return ParseDescent();
    if (Skip(".")) return ParseField();
    if (next == '"' || next == '\'') return ParseString();
    if (Contains("+-0123456789", {&next, 1})) return ParseNumeral();
    if (IsWordCharacter(next)) return ParseWord();
    throw Error(fmt::format("unrecognized character in action: U+{:04X} '{}'",
                            static_cast<unsigned char>(next), Printable({&next, 1})));
  }

  void ParseDescent() {
    if (!path_.empty() && std::holds_alternative<Descent>(path_.back().kind)) {
      throw Error("invalid multiple recursive descent");
    }
    path_.push_back({Descent{}});
    if (!rest_.empty() && IsWordCharacter(rest_.front())) ParseField();
  }

  void ParseField() {
    const std::string_view name = TakeName();
    if (name == "*") return path_.push_back({Wildcard{}});
    path_.push_back({Field{ReplaceAll(name, "\\", "")}});
  }

  void ParseWord() {
    const std::string_view word = TakeName();
    if (word == "true" || word == "false") return path_.push_back({Literal{word == "true"}});
    path_.push_back({Word{std::string(word)}});
  }

  void ParseString() {
    const std::size_t end = EndOfString(0);
    if (end == kNotFound) throw Error("unterminated quoted string");
    path_.push_back({Literal{Unquote(Take(end + 1))}});
  }

  void ParseNumeral() {
    const std::string_view text = Take(rest_.find_first_not_of(".0123456789", 1));
    const std::string_view number = text.substr(text.starts_with('+') ? 1 : 0);
    if (const auto whole = ParseNumber<std::int64_t>(number)) {
      return path_.push_back({Literal{*whole}});
    }
    if (const auto real = ParseNumber<double>(number)) return path_.push_back({Literal{*real}});
    throw Error(fmt::format("cannot parse number {}", text));
  }

  void ParseBrackets() {
    const std::string_view text = Take(rest_.find_first_of("]\n"));
    if (!Skip("]")) throw Error("unterminated array");
    if (Contains(text, ",")) {
      Union choices;
      for (const std::string& choice : Split(text, ',')) {
        choices.paths.push_back(Nested(fmt::format("[{}]", Trim(choice))));
      }
      path_.push_back({std::move(choices)});
    } else if (text.starts_with('\'') && text.find('\'', 1) == text.size() - 1) {
      // kubectl parses a quoted key as a path, so dots in the key must be escaped too.
      for (Step& step : Nested(fmt::format(".{}", text.substr(1, text.size() - 2)))) {
        path_.push_back(std::move(step));
      }
    } else {
      path_.push_back({ParseSlice(text)});
    }
  }

  void ParseFilter() {
    std::size_t end = rest_.find_first_of(")\"'\n");
    while (end != kNotFound && (rest_[end] == '"' || rest_[end] == '\'')) {
      end = EndOfString(end);
      if (end != kNotFound) end = rest_.find_first_of(")\"'\n", end + 1);
    }
    const std::string_view text = Take(end);
    if (!Skip(")")) throw Error("unterminated filter");
    if (!Skip("]")) throw Error("unclosed array expect ]");
    const std::size_t comparison = text.find_first_of("!<>=");
    const std::size_t right = text.find_first_not_of("!<>=", comparison);
    if (comparison == 0 || right == kNotFound)
      return path_.push_back({Filter{Nested(text), "", {}}});
    path_.push_back({Filter{Nested(text.substr(0, comparison)),
                            std::string(text.substr(comparison, right - comparison)),
                            Nested(text.substr(right))}});
  }

  Path Nested(std::string_view text) const {
    const std::string action = std::string(text) + "}";
    return ActionParser(action, depth_ + 1).Parse();
  }

  // Returns the position of the quote that closes the one at `open`.
  std::size_t EndOfString(std::size_t open) const {
    for (std::size_t at = open + 1; at < rest_.size() && rest_[at] != '\n'; ++at) {
      if (rest_[at] == rest_[open]) return at;
      if (rest_[at] == '\\') ++at;
    }
    return kNotFound;
  }

  std::string_view TakeName() {
    std::size_t end = 0;
    while (end < rest_.size() && !Contains(" \t\r\n.,[]$@{}", rest_.substr(end, 1))) {
      end += rest_[end] == '\\' ? 2U : 1U;
    }
    return Take(end);
  }

  std::string_view Take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool Skip(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  std::string_view rest_;
  int depth_;
  Path path_;
};

}  // namespace

Template Parse(std::string_view text) {
  Template actions;
  while (!text.empty()) {
    const std::size_t brace = text.find('{');
    if (brace != 0) actions.push_back({Step{Literal{std::string(text.substr(0, brace))}}});
    if (brace == kNotFound) break;
    ActionParser parser(text.substr(brace + 1), 0);
    actions.push_back(parser.Parse());
    text = parser.rest();
  }
  return actions;
}

std::string Braced(std::string_view path) {
  if (path.starts_with('{') && path.ends_with('}')) path = path.substr(1, path.size() - 2);
  return fmt::format("{{{}{}}}", path.starts_with('.') ? "" : ".", path);
}

}  // namespace whelk::mocks::internal::jsonpath
