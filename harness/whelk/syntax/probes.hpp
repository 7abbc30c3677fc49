// Coverage probes: POSIX shell that goes before a statement, on its line, and keeps `$?`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {

// Each time that it runs, a probe adds a byte to the file that has its number for a name. It sets
// `_whelk`, and needs nothing defined beforehand, so it works under `env -i` and in an exported
// function.
class Probes {
 public:
  // These two are always there. They run when the file is sourced or executed, and when it is $0.
  static constexpr std::size_t kLoaded = 0;
  static constexpr std::size_t kStarted = 1;

  Probes(std::string source, const std::filesystem::path& file);

  const std::string& source() const { return source_; }
  std::size_t size() const { return sites_.size(); }

  // A probe that runs whenever the statement that begins at `offset` starts. Where one of its own
  // would change what it does, this is that of a statement before or around it.
  std::size_t For(std::size_t offset) const;

  // By offset, the probes of the statements that do something: not definitions or brackets, nor
  // one that has only the probe of its function's definition or of the statement before it.
  const std::map<std::size_t, std::size_t>& commands() const { return commands_; }

  struct Function {
    std::string name;
    std::size_t begin;
    // Its probes. The first runs at each call, unless the first statement could have none.
    std::size_t first_probe;
    std::size_t end_probe;
  };
  const std::vector<Function>& functions() const { return functions_; }

  // The source with the `wanted` probes, which write in `folder` and are numbered from `first`.
  std::string Render(const std::set<std::size_t>& wanted, const std::filesystem::path& folder,
                     std::size_t first) const;

 private:
  struct Site {
    std::size_t offset = 0;
    // What joins the probe to its statement: nothing in a list, else "&&" or "||".
    std::string joint{};
  };

  // `unsure` is a probe whose running does not show that `node` ran: that of the definition of its
  // function, or of the statement before one that can have none.
  void Visit(const SyntaxNode& node, std::size_t probe, bool may_probe,
             std::optional<std::size_t> unsure);
  std::optional<Site> SiteFor(const SyntaxNode& parent, const SyntaxNode& statement) const;

  std::string source_;
  std::string name_;
  // The functions that read $_ or PIPESTATUS as they start.
  std::set<std::string, std::less<>> trace_readers_;
  std::vector<Site> sites_;
  std::map<std::size_t, std::size_t> by_statement_;
  std::map<std::size_t, std::size_t> commands_;
  std::vector<Function> functions_;
};

}  // namespace whelk
