#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/flags.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

struct Flag {
  std::string name{};
  char letter = 0;
  bool takes_value = false;
  bool integer = false;
  bool modelled = true;
};

std::vector<Flag> ParseSpec(std::string_view spec) {
  std::vector<Flag> flags;
  for (std::string word : Split(spec, ' ')) {
    if (word.empty()) continue;
    Flag flag{.integer = word.ends_with('#'), .modelled = !word.starts_with('!')};
    flag.takes_value = flag.integer || word.ends_with('=');
    if (flag.takes_value) word.pop_back();
    if (!flag.modelled) word.erase(0, 1);
    if (word[1] == ',') flag.letter = word[0];
    flag.name = word.substr(flag.letter == 0 ? 0 : 2);
    flags.push_back(std::move(flag));
  }
  return flags;
}

void CheckValue(const Flag& flag, const std::string& value) {
  const bool valid =
      flag.integer ? ParseNumber<std::int64_t>(value).has_value()
                   : flag.takes_value || IsOneOf(value, kTrueWords) || IsOneOf(value, kFalseWords);
  if (valid) return;
  throw FlagError(fmt::format(
      R"(invalid argument "{0}" for "{1}--{2}" flag: strconv.Parse{3}: parsing "{0}": invalid syntax)",
      value, flag.letter == 0 ? "" : fmt::format("-{}, ", flag.letter), flag.name,
      flag.integer ? "Int" : "Bool"));
}

// Consumes flags from the front of the arguments.
struct FlagReader {
  std::string Next() {
    std::string arg = rest.front();
    rest = rest.subspan(1);
    return arg;
  }

  void ReadLong(const std::string& arg) {
    const std::size_t equals = arg.find('=');
    const std::string name = arg.substr(0, equals).substr(2);
    if (name.empty() || name.starts_with('-')) throw FlagError("bad flag syntax: " + arg);
    const auto flag = std::ranges::find(known, name, &Flag::name);
    if (flag == known.end()) throw FlagError("unknown flag: --" + name);
    if (equals != std::string::npos) return Set(*flag, arg.substr(equals + 1));
    if (!flag->takes_value) return Set(*flag, "true");
    if (rest.empty()) throw FlagError("flag needs an argument: " + arg);
    Set(*flag, Next());
  }

  void ReadLetters(std::string letters) {
    for (; !letters.empty(); letters.erase(0, 1)) {
      const std::string where = fmt::format("'{}' in -{}", letters[0], letters);
      const auto flag = std::ranges::find(known, letters[0], &Flag::letter);
      if (flag == known.end()) throw FlagError("unknown shorthand flag: " + where);
      if (letters.size() > 2 && letters[1] == '=') return Set(*flag, letters.substr(2));
      if (flag->takes_value) {
        if (letters.size() > 1) return Set(*flag, letters.substr(1));
        if (rest.empty()) throw FlagError("flag needs an argument: " + where);
        return Set(*flag, Next());
      }
      Set(*flag, "true");
    }
  }

  void Set(const Flag& flag, std::string value) {
    CheckValue(flag, value);
    given.emplace_back(flag, std::move(value));
  }

  std::vector<Flag> known;
  std::span<const std::string> rest;
  std::vector<std::pair<Flag, std::string>> given{};
};

}  // namespace

Flags::Flags(const std::vector<std::string>& args, std::string_view spec)
    : Flags(args, spec, /*strict=*/true) {}

Flags Flags::Lenient(const std::vector<std::string>& args, std::string_view spec) {
  return {args, spec, /*strict=*/false};
}

Flags::Flags(const std::vector<std::string>& args, std::string_view spec, bool strict) {
  FlagReader reader{ParseSpec(spec), args};
  while (!reader.rest.empty()) {
    const std::string arg = reader.Next();
    if (arg == "--") break;
    try {
      if (arg.starts_with("--")) {
        reader.ReadLong(arg);
      } else if (arg.size() > 1 && arg.starts_with('-')) {
        reader.ReadLetters(arg.substr(1));
      } else {
        operands_.push_back(arg);
      }
    } catch (const FlagError&) {
      if (strict) throw;
    }
  }
  operands_.insert(operands_.end(), reader.rest.begin(), reader.rest.end());
  for (const auto& [flag, value] : reader.given) {
    const bool switched_off = !flag.takes_value && IsOneOf(value, kFalseWords);
    if (strict && !flag.modelled && !switched_off) throw NotModelled("the flag --" + flag.name);
    values_[flag.name].push_back(value);
  }
}

std::optional<std::string> Flags::TakeCommand(std::vector<std::string>& args,
                                              std::string_view spec) {
  const std::vector<Flag> known = ParseSpec(spec);
  for (std::size_t at = 0; at < args.size() && args[at] != "--"; ++at) {
    std::string arg = args[at];
    if (!arg.empty() && !arg.starts_with('-')) {
      args.erase(args.begin() + static_cast<std::ptrdiff_t>(at));
      return arg;
    }
    // cobra assumes that a flag takes a value unless it knows the flag as a switch.
    const bool is_switch = std::ranges::any_of(known, [&](const Flag& flag) {
      return !flag.takes_value && (arg == "--" + flag.name || arg == std::string{'-', flag.letter});
    });
    if (!is_switch && !Contains(arg, "=") && (arg.starts_with("--") || arg.size() == 2)) ++at;
  }
  return std::nullopt;
}

std::vector<std::string> Flags::NamesIn(std::string_view spec) {
  std::vector<std::string> names;
  for (Flag& flag : ParseSpec(spec)) names.push_back(std::move(flag.name));
  return names;
}

std::string Flags::Text(const std::string& name) const {
  return Has(name) ? values_.at(name).back() : "";
}

bool Flags::IsOn(const std::string& name) const { return IsOneOf(Text(name), kTrueWords); }

std::optional<std::int64_t> Flags::Number(const std::string& name) const {
  return ParseNumber<std::int64_t>(Text(name));
}

std::vector<std::string> Flags::All(const std::string& name) const {
  if (!Has(name)) return {};
  std::vector<std::string> all = Split(Join(values_.at(name), ","), ',');
  std::erase(all, "");
  return all;
}

}  // namespace whelk::mocks::internal
