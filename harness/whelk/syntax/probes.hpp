// Inserts coverage probes into a script. A probe is POSIX shell code that goes before a statement,
// on the same line, and preserves `$?`.
#pragma once

#include <compare>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {

// Shell code without side effects, which runs the commands between its two halves if a condition
// holds.
struct ShellCheck {
  std::string open{};
  std::string close{};

  auto operator<=>(const ShellCheck&) const = default;
};

// A check that runs as part of a probe, and records whether its condition ever held.
struct ProbeWatch {
  std::size_t probe = 0;
  ShellCheck check{};

  auto operator<=>(const ProbeWatch&) const = default;
};

// Each time a probe runs, it appends a byte to a file that is named after its number. A probe sets
// `_whelk` and needs no prior definitions, so it works under `env -i` and in an exported function.
class Probes {
 public:
  // These two probes are always inserted. kLoaded runs when the file is sourced or executed, and
  // kStarted runs when the file is $0.
  static constexpr std::size_t kLoaded = 0;
  static constexpr std::size_t kStarted = 1;

  // A watch creates a file whose name is this letter and the watch's number.
  static constexpr char kWatchPrefix = 'w';

  Probes(std::string source, const std::filesystem::path& file);

  const std::string& source() const { return source_; }
  const SyntaxNode& tree() const { return *tree_; }
  std::size_t size() const { return sites_.size(); }

  // Returns a probe that runs whenever the statement at `offset` starts. If a probe would change
  // that statement's behaviour, the result is the probe of a preceding or enclosing statement.
  std::size_t For(std::size_t offset) const;

  // Returns the probe directly before the statement at `offset`, if there is one.
  std::optional<std::size_t> Before(std::size_t offset) const;

  // Maps offsets to the probes of executable statements. It excludes definitions, groups, and
  // statements that only share the probe of their function's definition or
  // of the previous statement.
  const std::map<std::size_t, std::size_t>& commands() const { return commands_; }

  struct Function {
    std::string name;
    std::size_t begin;
    // The range of its probes. The first runs at each call,
    // unless the first statement has no probe.
    std::size_t first_probe;
    std::size_t end_probe;
  };
  const std::vector<Function>& functions() const { return functions_; }

  // Returns the source with the `wanted` probes,
  // which write to `directory` and are numbered from `first`. `watches` gives each watch's number.
  std::string Render(const std::set<std::size_t>& wanted, const std::filesystem::path& directory,
                     std::size_t first,
                     const std::map<ProbeWatch, std::size_t>& watches = {}) const;

 private:
  struct Site {
    std::size_t offset = 0;
    // The operator between the probe and its statement: "&&", "||", or empty in a statement list.
    std::string connector{};
  };

  // `inconclusive` is a probe that can run without `node` running: the probe of the enclosing
  // function's definition, or of the statement before one that cannot be probed.
  void Visit(const SyntaxNode& node, std::size_t probe, bool may_probe,
             std::optional<std::size_t> inconclusive);
  std::optional<Site> SiteFor(const SyntaxNode& parent, const SyntaxNode& statement) const;

  std::string source_;
  std::string name_;
  std::shared_ptr<const SyntaxNode> tree_;
  // The functions that read $_ or PIPESTATUS as they start.
  std::set<std::string, std::less<>> state_readers_;
  std::vector<Site> sites_;
  std::map<std::size_t, std::size_t> by_statement_;
  std::map<std::size_t, std::size_t> commands_;
  std::vector<Function> functions_;
};

}  // namespace whelk
