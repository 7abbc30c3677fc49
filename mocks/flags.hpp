// Command lines as Go's cobra and pflag read them, which is how kubectl and talosctl do.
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

// What pflag refuses, in its words.
class FlagError : public Error {
 public:
  using Error::Error;
};

// A mistake of the test, which must not pass for a failure of the tool.
class BadModel : public Error {
 public:
  using Error::Error;
};

// A `spec` lists flags, separated by spaces, as [!][SHORT,]LONG[=|#]. `=` takes text, `#` takes an
// integer, and any other flag is a switch. `!` marks one that is real but not modelled.
class Flags {
 public:
  // Throws a FlagError, and only then a NotModelled.
  Flags(const std::vector<std::string>& args, std::string_view spec);

  // For a call that is not modelled: reads the flags of `spec`, and skips any that it cannot.
  static Flags Lenient(const std::vector<std::string>& args, std::string_view spec);

  // Removes the subcommand from `args` and returns it. `spec` has the flags that all commands take.
  static std::optional<std::string> TakeCommand(std::vector<std::string>& args,
                                                std::string_view spec);

  // Each takes a long name. The last value given counts, but for in All.
  bool Has(const std::string& name) const { return values_.contains(name); }
  std::string Text(const std::string& name) const;
  bool IsOn(const std::string& name) const;
  std::optional<std::int64_t> Number(const std::string& name) const;
  // Every value, split at commas.
  std::vector<std::string> All(const std::string& name) const;

  const std::vector<std::string>& operands() const { return operands_; }

 private:
  Flags(const std::vector<std::string>& args, std::string_view spec, bool strict);

  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

}  // namespace whelk::mocks::internal
