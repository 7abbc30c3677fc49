#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <whelk/process/command.hpp>
#include <whelk/sandbox/coreutils/gnu_options.hpp>
#include <whelk/support/text.hpp>

namespace whelk::gnu {
namespace {

class OptionParser {
 public:
  OptionParser(std::span<const std::string> args, std::span<const Option> known)
      : rest_(args), known_(known.begin(), known.end()) {
    known_.push_back({"help"});
    known_.push_back({"version"});
  }

  CommandLine Run(Order order) {
    for (bool in_options = true; !rest_.empty() && !line_.error;) {
      const std::string& arg = Next();
      if (!in_options || arg.size() < 2 || arg[0] != '-') {
        line_.operands.push_back(arg);
        in_options = in_options && order == Order::kMixed;
      } else if (arg == "--") {
        in_options = false;
      } else if (arg[1] == '-') {
        Long(arg);
      } else {
        Letters(arg);
      }
    }
    return line_;
  }

 private:
  const std::string& Next() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  void Long(const std::string& arg) {
    const std::size_t equals = arg.find('=');
    const std::string name = arg.substr(2, equals - 2);
    std::vector<Option> matches = known_;
    const bool exact = std::ranges::count(known_, name, &Option::name) > 0;
    std::erase_if(matches, [&](const Option& option) {
      return exact ? option.name != name : !option.name.starts_with(name);
    });
    if (matches.empty()) {
      line_.error = fmt::format("unrecognized option '{}'", arg);
      return;
    }
    const Option& option = matches.front();
    if (matches.size() > 1) {
      line_.error = fmt::format("option '{}' is ambiguous; possibilities:", arg);
      for (const Option& match : matches) *line_.error += fmt::format(" '--{}'", match.name);
    } else if (equals != std::string::npos && option.value == Option::kNone) {
      line_.error = fmt::format("option '--{}' doesn't allow an argument", option.name);
    } else if (equals != std::string::npos) {
      line_.options.emplace_back(option.name, arg.substr(equals + 1));
    } else if (option.value == Option::kRequired && rest_.empty()) {
      line_.error = fmt::format("option '--{}' requires an argument", option.name);
    } else {
      line_.options.emplace_back(option.name, option.value == Option::kRequired ? Next() : "");
    }
  }

  void Letters(const std::string& arg) {
    for (std::size_t i = 1; i < arg.size(); ++i) {
      const auto option = std::ranges::find(known_, arg[i], &Option::letter);
      if (option == known_.end()) {
        line_.error = fmt::format("invalid option -- '{}'", arg[i]);
        return;
      }
      if (option->value == Option::kNone) {
        line_.options.emplace_back(option->name, "");
        continue;
      }
      if (i + 1 < arg.size() || option->value == Option::kOptional) {
        line_.options.emplace_back(option->name, arg.substr(i + 1));
      } else if (rest_.empty()) {
        line_.error = fmt::format("option requires an argument -- '{}'", arg[i]);
      } else {
        line_.options.emplace_back(option->name, Next());
      }
      return;
    }
  }

  std::span<const std::string> rest_;
  std::vector<Option> known_;
  CommandLine line_;
};

}  // namespace

std::optional<std::string> CommandLine::Find(std::string_view name) const {
  std::optional<std::string> last;
  for (const auto& [given, value] : options) {
    if (given == name) last = value;
  }
  return last;
}

CommandLine Parse(std::span<const std::string> args, std::span<const Option> known, Order order) {
  return OptionParser(args, known).Run(order);
}

Reply UsageError(const Call& call, std::string_view problem, int status) {
  Reply reply;
  if (!problem.empty()) reply.Err(fmt::format("{}: {}\n", call.tool, problem));
  return reply.Err(fmt::format("Try '{} --help' for more information.\n", call.tool)).Exit(status);
}

Reply RealTool(const Call& call, std::vector<std::string> args) {
  args.insert(args.begin(), call.tool);
  return Reply().ThenExec(RequireProgram(call.tool, "install coreutils"), args);
}

std::string Quote(std::string_view text) {
  return "'" + ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "'", "\\'") + "'";
}

}  // namespace whelk::gnu
