// Turns what a run printed into text that a test can contain. In such text a temporary path is
// replaced by a reference to the variable that holds it, which is its name between two marks.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace whelk::suggest {

// Replaces each value of `variables` with a reference, the longest first.
std::string WithReferences(std::string_view text,
                           const std::map<std::string, std::string>& variables);

bool StartsWithReference(std::string_view text);

// Quotes the text as one shell word, in which only the references are expanded.
std::string QuoteText(std::string_view text);

// Whether the text fits on a line, and has no date, time, line number or temporary path.
bool IsStable(std::string_view text);

// Returns as many words as are stable and easy to read, from the line's first stable word, or "".
std::string StableStart(std::string_view line);

// Returns the text without anything that the shell would expand in the title of a test.
std::string TitleText(std::string_view text);

// Returns the names of the variables that the code mentions.
std::set<std::string> VariablesIn(const std::string& code);

// Indents shell code, unless that could change a here-document or a string of several lines.
std::string IndentCode(std::string_view code, std::string_view indent);

}  // namespace whelk::suggest
