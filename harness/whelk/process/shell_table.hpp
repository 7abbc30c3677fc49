// What whelk knows about each shell. To add a shell, add a row to kShellTable.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace whelk {

// The language in which a script is written.
enum class Dialect { kPosix, kBash };

struct ShellInfo {
  // The name by which users choose the shell, which is also the name of its program.
  std::string_view name{};
  // The argument that makes a multi-call program act as the shell.
  std::string_view applet{};
  // The names that mean this shell in a shebang or a ShellCheck directive, separated by spaces.
  const char* shebang_names = "";
  Dialect dialect = Dialect::kBash;
  // Whether whelk can run and analyse the shell's scripts. If not, it only recognises the name.
  bool supported = true;
  // Added to the error for a stub that the shell ignores in favour of a builtin.
  std::string_view builtin_hint{};
};

// The first rows are in the order of the public enum Shell.
inline constexpr auto kShellTable = std::to_array<ShellInfo>({
    {.name = "dash", .shebang_names = "dash sh", .dialect = Dialect::kPosix},
    {.name = "bash", .shebang_names = "bash"},
    {.name = "busybox",
     .applet = "sh",
     .shebang_names = "ash",
     .dialect = Dialect::kPosix,
     .builtin_hint = " (Debian's busybox-static does this; its busybox does not)"},
    {.name = "ksh", .shebang_names = "ksh", .supported = false},
    {.name = "zsh", .shebang_names = "zsh", .supported = false},
});

// Returns the supported shell called `name`. Throws an Error that lists the choices.
const ShellInfo& ShellNamed(std::string_view name);

// Returns the supported shell that a shebang's program name means, or null.
const ShellInfo* ShellForShebang(std::string_view program);

// Returns the words that start the shell. Throws an Error that ends in `advice` if it is missing.
std::vector<std::string> ShellCommand(
    const ShellInfo& shell, const std::string& advice = "install the package of that name");

// Whether `program` is any shell in the table or `env`, which a shebang may name.
bool StartsScripts(std::string_view program);

}  // namespace whelk
