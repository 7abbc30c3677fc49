// Reads and formats a baseline: the text file that lists a project's known survivors.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace whelk {

// What identifies a mutant after an edit has changed its id. Each text is from BaselineField.
struct MutantContext {
  std::string function{};
  std::string description{};
  // The line on which the mutant starts.
  std::string code{};
};

struct BaselineEntry {
  MutantContext context{};
  // The comment lines above the entry, each with its newline.
  std::string comment_above{};
  // The comment at the end of the entry's line, from its `#`.
  std::string comment{};
};

struct BaselineFile {
  // Throws an Error with `name` and the line if the text is damaged, or is from a later release.
  static BaselineFile Parse(std::string_view text, const std::string& name);

  std::string Format() const;

  // The entries by their BaselineId.
  std::map<std::string, BaselineEntry> entries{};
  // The comment lines that belong to no entry.
  std::string preamble{};
  std::string postscript{};
  bool crlf = false;
};

// Returns a mutant's id or file as a baseline spells it, with \xNN for each byte that would end it.
std::string BaselineId(std::string_view id);

// Returns the text as one short line, without repeated blanks or the start of a comment.
std::string BaselineField(std::string_view text);

}  // namespace whelk
