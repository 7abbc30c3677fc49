// Parses command lines as Go's cobra and pflag libraries do, for the mock kubectl and talosctl.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks::internal {

// The values that a switch accepts.
inline constexpr const char* kTrueWords = "1 t T true TRUE True";
inline constexpr const char* kFalseWords = "0 f F false FALSE False";

// A usage error, with pflag's message.
class FlagError : public Error {
 public:
  using Error::Error;
};

// An invalid model. This is a mistake in the test, and must not be reported as a failure of the
// tool.
class BadModel : public Error {
 public:
  using Error::Error;
};

// A `spec` lists flags, separated by spaces, as [!][SHORT,]LONG[=|#]. `=` takes text, `#` takes an
// integer, and any other flag is a switch. `!` marks a real flag that is not modelled.
class Flags {
 public:
  // Throws a FlagError for invalid usage, or else a NotModelled for a flag that is not modelled.
  Flags(const std::vector<std::string>& args, std::string_view spec);

  // For a call that is not modelled: parses the flags in `spec`, and skips invalid or unknown
  // flags.
  static Flags Lenient(const std::vector<std::string>& args, std::string_view spec);

  // Removes the subcommand from `args` and returns it. `spec` has the flags that all commands take.
  static std::optional<std::string> TakeCommand(std::vector<std::string>& args,
                                                std::string_view spec);

  // Returns the long names of the flags in `spec`.
  static std::vector<std::string> NamesIn(std::string_view spec);

  // These take a flag's long name. If a flag is repeated, the last value wins, except in All.
  bool Has(const std::string& name) const { return values_.contains(name); }
  std::string Text(const std::string& name) const;
  bool IsOn(const std::string& name) const;
  std::optional<std::int64_t> Number(const std::string& name) const;
  // Returns every value of the flag, split at commas.
  std::vector<std::string> All(const std::string& name) const;

  const std::map<std::string, std::vector<std::string>>& values() const { return values_; }
  const std::vector<std::string>& operands() const { return operands_; }

 private:
  Flags(const std::vector<std::string>& args, std::string_view spec, bool strict);

  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

}  // namespace whelk::mocks::internal
