#include <ostream>

#include <whelk/sandbox/call.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

std::vector<std::string> Call::FlagValues(std::string_view flag) const {
  std::vector<std::string> values;
  for (std::size_t i = 0; i < args.size() && args[i] != "--"; ++i) {
    if (args[i] == flag && i + 1 < args.size()) {
      values.push_back(args[++i]);
    } else if (args[i].starts_with(std::string(flag) + '=')) {
      values.push_back(args[i].substr(flag.size() + 1));
    }
  }
  return values;
}

std::string Call::CommandLine() const {
  return args.empty() ? ShellQuote(tool) : ShellQuote(tool) + ' ' + ShellJoin(args);
}

void PrintTo(const TimeoutLimits& bound, std::ostream* out) {
  *out << "timeout ";
  if (bound.grace != Duration::zero()) *out << "-k " << Seconds(bound.grace) << ' ';
  *out << Seconds(bound.limit);
}

void PrintTo(const Call& call, std::ostream* out) {
  *out << Printable(call.CommandLine());
  if (call.bound) {
    *out << "  [";
    PrintTo(*call.bound, out);
    *out << ']';
  }
}

}  // namespace whelk
