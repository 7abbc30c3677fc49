// Collects what the operators propose, and keeps the script around each change intact.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <whelk/syntax/change_ids.hpp>
#include <whelk/syntax/changes.hpp>
#include <whelk/syntax/ignores.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

struct Proposal {
  std::string_view operator_name{};
  // The text to replace, as a view of the source.
  std::string_view original{};
  std::string replacement{};
  // If empty, it is made of `original` and `replacement`.
  std::string description{};
};

// Shell code in backquotes, on one short line.
std::string Excerpt(std::string_view code);

class ChangeList {
 public:
  ChangeList(const Site& script, const std::filesystem::path& file);

  // Changes text inside a word, or an operator. A proposal that repeats another's result is
  // dropped.
  void Replace(const Site& site, Proposal proposal);

  // Takes out whole words or operators, and keeps their lines. False if a heredoc is in the way.
  bool Remove(const Site& site, Proposal proposal);

  // The same for text that ends where a command does. A replacement inherits its heredocs.
  bool ReplaceCommand(const Site& site, Proposal proposal);

  // Keeps a statement, and puts text before and after it.
  void Surround(const Site& statement, std::string_view before, std::string_view after,
                Proposal proposal);

  // In the order of the source.
  std::vector<Change> Take() &&;

 private:
  struct Heredoc {
    // Such as <<'EOF', as a view of the source.
    std::string_view opener;
    std::size_t body = 0;
  };

  bool Cut(const Site& site, Proposal proposal, bool ends_command);
  std::string_view After(std::string_view part) const;

  Site script_;
  Ignores ignores_;
  ChangeIds ids_;
  std::vector<Heredoc> heredocs_;
  std::set<std::tuple<std::size_t, std::size_t, std::string>> results_;
  std::vector<Change> changes_;
};

}  // namespace whelk::operators
