// Collects the edits that mutation operators propose, and adjusts each one so that the script still
// parses and keeps its line numbers.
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
#include <whelk/syntax/operators/guards.hpp>
#include <whelk/syntax/operators/site.hpp>

namespace whelk::operators {

struct Proposal {
  std::string_view operator_name{};
  // The text to replace, as a view of the source.
  std::string_view original{};
  std::string replacement{};
  // If the description is empty, one is generated from `original` and `replacement`.
  std::string description{};
  TriggerSpec trigger{};
};

using Event = TriggerSpec::Event;
using Effect = TriggerSpec::Effect;

inline TriggerSpec When(const Site& subject, Event event, Effect effect = Effect::kNone) {
  return {event, effect, subject.Begin(), subject.End(), subject.node->field};
}

// Shortens shell code to one line and puts it in backquotes, for use in a description.
std::string Excerpt(std::string_view code);

class ChangeList {
 public:
  ChangeList(const Site& script, const std::filesystem::path& file);

  // Changes an operator, or text inside a word. A proposal is dropped if it gives the same script
  // as an earlier one.
  void Replace(const Site& site, Proposal proposal);

  // Removes whole words or operators but keeps their lines. Returns false if a heredoc prevents it.
  bool Remove(const Site& site, Proposal proposal);

  // Like Remove, for text that ends at the end of a command. The replacement keeps the heredocs.
  bool ReplaceCommand(const Site& site, Proposal proposal);

  // Keeps a statement, and puts text before and after it.
  void Surround(const Site& statement, std::string_view before, std::string_view after,
                Proposal proposal);

  // Returns the changes in source order.
  std::vector<Change> Finish() &&;

 private:
  struct Heredoc {
    // The redirection, such as <<'EOF', as a view of the source.
    std::string_view opener;
    std::size_t body = 0;
  };

  bool ReplaceKeepingLines(const Site& site, Proposal proposal, bool ends_command);
  std::string_view After(std::string_view part) const;

  Site script_;
  Ignores ignores_;
  Guards guards_{script_};
  ChangeIds ids_;
  std::vector<Heredoc> heredocs_;
  std::set<std::tuple<std::size_t, std::size_t, std::string>> results_;
  std::vector<Change> changes_;
};

}  // namespace whelk::operators
