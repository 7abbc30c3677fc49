#include <algorithm>

#include <fmt/format.h>

#include <whelk/mutation/run/copy_hints.hpp>
#include <whelk/project/work_tree.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kMoveTheRoot =
    "Run whelk from a directory above both, or put whelk.toml there.\n";

bool Exists(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

std::string GitRootHint(const fs::path& root) {
  const fs::path top = FindGitRoot(root).value_or(root);
  if (top == root) return {};
  return fmt::format(
      "The Git work tree starts above the project root, at {}, so Git does not work in the copy.\n",
      top.string());
}

}  // namespace

std::string PathAboveRootHint(std::string_view output, const fs::path& root) {
  constexpr std::string_view kDelimiters = " \t\r\n\"'`:;=()[]";
  for (auto at = output.find("../"); at != std::string_view::npos;) {
    const std::size_t begin = output.find_last_of(kDelimiters, at) + 1;
    const std::size_t end = output.find_first_of(kDelimiters, at);
    const fs::path path = (root / output.substr(begin, end - begin)).lexically_normal();
    // `load` adds the suffix.
    if (!IsWithin(path, root) && (Exists(path) || Exists(path.native() + ".bash"))) {
      return fmt::format(
          "{} is outside the project root {}, so it is missing from the copy that the tests run "
          "in.\n{}",
          path.string(), root.string(), kMoveTheRoot);
    }
    at = output.find("../", end);
  }
  return {};
}

std::string BaselineAdvice(const ExecutorSetup& setup) {
  std::string advice = fmt::format(
      "Tests run in a copy of {}. If they fail only there, they may load code from above that "
      "directory,\nor compare the copy with Git's HEAD.\n{}",
      setup.project.root.string(), GitRootHint(setup.project.root));
  if (const std::string confinement = setup.confinement->name(); !confinement.empty()) {
    advice += fmt::format(
        "They are also confined by {}. Add what they read to `readable` in whelk.toml, or use "
        "--unconfined.\n",
        confinement);
  }
  return advice + NoexecHint();
}

std::string SourceNotRunHint(const std::string& name, std::span<const TreeUse> uses) {
  const auto opens_source = [&](const TreeUse& use) {
    return use.unknown || use.opened.contains(name);
  };
  if (std::ranges::any_of(uses, UsesGit)) {
    return "The tests use Git, so they may run the code from Git's HEAD, which has no mutants.\n"
           "Make them load the file from the work tree.\n";
  }
  if (std::ranges::any_of(uses, opens_source)) {
    return "The tests only read the file as text, or run it where it cannot record coverage.\n";
  }
  return "No test opened the file in the copy of the project. If one is meant to, it loads another "
         "version:\nfrom above the project root, by an absolute path, from an installation on PATH "
         "or from Git's HEAD.\n";
}

}  // namespace whelk
