#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include <whelk/support/text.hpp>
#include <whelk/syntax/operators/change_list.hpp>

namespace whelk::operators {
namespace {

// Returns the shortest, and then rightmost, edit with the same result. Two changes give the same
// script exactly if their canonical edits are equal.
std::tuple<std::size_t, std::size_t, std::string> Canonical(std::string_view source,
                                                            const Change& change) {
  std::size_t begin = change.begin;
  std::size_t end = change.end;
  std::string text = change.replacement;
  std::size_t same = 0;
  for (; begin < source.size(); ++begin, ++same) {
    if (same == text.size() || begin == end) {
      if (end == source.size() || (same == text.size() && begin == end)) break;
      text += source[end++];
    }
    if (text[same] != source[begin]) break;
  }
  text.erase(0, same);
  for (; begin < end && text.ends_with(source[end - 1]); --end) text.pop_back();
  return {begin, end, std::move(text)};
}

// Returns the text that must end a new command before `after`. Without it, a shell would read a
// carriage return as part of the last word, and `then` or `}` as another argument.
std::string_view Terminator(std::string_view after) {
  if (after.starts_with("\r\n")) return " #";
  while (after.starts_with(' ') || after.starts_with('\t') || after.starts_with("\\\n")) {
    after.remove_prefix(after.front() == '\\' ? 2 : 1);
  }
  if (after.empty()) return "";
  return after.front() == '}' || (after.front() >= 'a' && after.front() <= 'z') ? ";" : "";
}

// Whether joining the two texts would merge two tokens, as with `if` and `true`, or `$(` and `(`.
bool WouldJoinTokens(std::string_view before, std::string_view after) {
  if (before.empty() || after.empty()) return false;
  if (before.back() == '(') return after.front() == '(';
  return std::isalpha(static_cast<unsigned char>(before.back())) != 0 &&
         !Contains(" \t\r\n;&|()<>`", after.substr(0, 1));
}

std::string Describe(const Proposal& proposal) {
  if (!proposal.description.empty()) return proposal.description;
  if (Trim(proposal.replacement).empty()) return "drop " + Excerpt(proposal.original);
  return fmt::format("change {} to {}", Excerpt(proposal.original), Excerpt(proposal.replacement));
}

}  // namespace

std::string Excerpt(std::string_view code) {
  constexpr std::size_t kWidth = 48;
  std::string line;
  for (const char byte : ReplaceAll(code, "\\\n", " ")) {
    const bool is_blank = std::isspace(static_cast<unsigned char>(byte)) != 0;
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (line.size() >= kWidth && !continues_character) {
      line += "...";
      break;
    }
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? ' ' : byte;
  }
  return fmt::format("`{}`", Printable(Trim(line)));
}

ChangeList::ChangeList(const Site& script, const std::filesystem::path& file)
    : script_(script), ignores_(script, file), ids_(file.generic_string()) {
  Walk(script, [&](const Site& site) {
    if (IsHeredoc(site)) {
      const auto body = site.Child("Hdoc");
      heredocs_.push_back(
          {site.Text(), body ? body->Begin() : script.source.find('\n', site.End()) + 1});
    }
    return true;
  });
}

void ChangeList::Replace(const Site& site, Proposal proposal) {
  const std::size_t begin = script_.OffsetOf(proposal.original);
  Change change{
      .id = ids_.Next(site, proposal.operator_name),
      .operator_name = std::string(proposal.operator_name),
      .description = Describe(proposal),
      .begin = begin,
      .end = begin + proposal.original.size(),
      .replacement = std::move(proposal.replacement),
      .statement = IsCaseArm(site) ? site.Child("Stmts")->Begin() : StatementAround(site).Begin(),
      .ignored = ignores_.Reason(site, proposal.operator_name)};
  // Emptying an arm of one statement deletes that statement, so the statement's directive applies.
  if (IsCaseArm(site) && !change.ignored && site.Children("Stmts").size() == 1) {
    change.ignored = ignores_.Reason(*site.Child("Stmts"), proposal.operator_name);
  }
  if (change.replacement == proposal.original) return;
  change.trigger = std::move(proposal.trigger);
  change.guard = guards_.Contains(site, change);
  if (results_.insert(Canonical(script_.source, change)).second) {
    changes_.push_back(std::move(change));
  }
}

bool ChangeList::Remove(const Site& site, Proposal proposal) {
  return ReplaceKeepingLines(site, std::move(proposal), /*ends_command=*/false);
}

bool ChangeList::ReplaceCommand(const Site& site, Proposal proposal) {
  return ReplaceKeepingLines(site, std::move(proposal), /*ends_command=*/true);
}

void ChangeList::Surround(const Site& statement, std::string_view before, std::string_view after,
                          Proposal proposal) {
  proposal.original = statement.Text();
  std::string& text = proposal.replacement;
  text = fmt::format("{}{}{}", before, proposal.original, after);
  if (!after.empty()) text += Terminator(After(proposal.original));
  if (WouldJoinTokens(script_.source.substr(0, statement.Begin()), text)) text.insert(0, " ");
  Replace(statement, std::move(proposal));
}

std::vector<Change> ChangeList::Finish() && {
  std::ranges::sort(changes_, {},
                    [](const Change& change) { return std::tie(change.begin, change.id); });
  return std::move(changes_);
}

bool ChangeList::ReplaceKeepingLines(const Site& site, Proposal proposal, bool ends_command) {
  const std::size_t begin = script_.OffsetOf(proposal.original);
  const std::size_t end = begin + proposal.original.size();
  const std::string_view after = After(proposal.original);
  proposal.description = Describe(proposal);
  std::string& text = proposal.replacement;

  bool ends_line = after.starts_with('\n');
  for (const Heredoc& heredoc : heredocs_) {
    const std::size_t opener = script_.OffsetOf(heredoc.opener);
    if (opener >= end || heredoc.body <= begin) continue;
    if (heredoc.body <= end) {
      if (opener < begin) return false;
      continue;
    }
    // This heredoc's body starts at the next newline, so no unescaped newline may be added.
    ends_line = false;
    if (opener < begin) continue;
    if (text.empty()) return false;
    text += fmt::format(" {}", heredoc.opener);
  }

  for (auto lines = std::ranges::count(proposal.original, '\n'); lines > 0; --lines) {
    text += ends_line ? "\n" : " \\\n";
  }
  if (ends_command) text += Terminator(after);
  if (WouldJoinTokens(script_.source.substr(0, begin), text.empty() ? after : text))
    text.insert(0, " ");
  Replace(site, std::move(proposal));
  return true;
}

std::string_view ChangeList::After(std::string_view part) const {
  return script_.source.substr(script_.OffsetOf(part) + part.size());
}

}  // namespace whelk::operators
