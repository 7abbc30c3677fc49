#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <whelk/mutation/baseline/baseline_file.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/changes.hpp>

namespace whelk {
namespace {

// Increase the format when an older whelk would misread the file, and keep reading older formats.
constexpr std::size_t kBaselineFormat = 1;
constexpr std::string_view kBaselineHeader = "# whelk baseline, format ";
constexpr std::string_view kFieldSeparator = "  ";

bool IsConflictMarker(std::string_view line) {
  return IsOneOf(line.substr(0, 7), {"<<<<<<<", "=======", ">>>>>>>", "|||||||"});
}

void CheckBaselineFormat(std::string_view number, const std::string& place) {
  const auto format = ParseNumber<std::size_t>(number);
  if (!format || *format == 0) {
    throw Error(fmt::format("{}: the baseline's format is not a number from 1 up; write `{}{}`",
                            place, kBaselineHeader, kBaselineFormat));
  }
  if (*format > kBaselineFormat) {
    throw Error(fmt::format(
        "{}: the baseline is in format {}, but this whelk reads only formats up to {}; use a newer "
        "whelk",
        place, *format, kBaselineFormat));
  }
}

std::vector<std::string> SplitEntryFields(std::string_view text) {
  std::vector<std::string> fields;
  while (!(text = Trim(text)).empty()) {
    const std::size_t end = std::min({text.find(kFieldSeparator), text.find('\t'), text.size()});
    fields.emplace_back(Trim(text.substr(0, end)));
    text.remove_prefix(end);
  }
  return fields;
}

// A merge that keeps both sides can repeat an entry. The comments of both are kept.
void AddBaselineEntry(BaselineFile& file, std::string_view line, std::string_view comment_above,
                      const std::string& place) {
  const std::size_t end = std::min({line.find(" #"), line.find("\t#"), line.size()});
  std::vector<std::string> fields = SplitEntryFields(line.substr(0, end));
  if (fields.size() > 4 || !FileOfChange(fields.front())) {
    throw Error(fmt::format(
        "{}: this line is not a baseline entry, which starts with FILE:OPERATOR:HASH and has up to "
        "three more fields; correct or delete the line, or start a comment with `#`",
        place));
  }
  fields.resize(4);
  BaselineEntry& entry = file.entries[fields[0]];
  if (entry.context.code.empty()) entry.context = {fields[1], fields[2], fields[3]};
  if (!Contains(entry.comment_above, comment_above)) entry.comment_above += comment_above;
  const std::string_view comment = Trim(line.substr(end));
  if (Contains(entry.comment, comment)) return;
  entry.comment += fmt::format("{}{}", entry.comment.empty() ? "" : " ", comment);
}

}  // namespace

BaselineFile BaselineFile::Parse(std::string_view text, const std::string& name) {
  if (IsUtf16(text)) throw Error(name + " is in UTF-16; save the baseline as UTF-8");
  BaselineFile file{.crlf = Contains(text, "\r\n")};
  bool has_header = false;
  std::string comments;
  std::size_t number = 0;
  const auto no_header = [&] {
    return Error(fmt::format(
        "{} is not a baseline, because it does not start with `{}{}`; restore that line, or name "
        "another file",
        name, kBaselineHeader, kBaselineFormat));
  };
  for (const std::string& whole_line : Lines(WithoutBom(text))) {
    const std::string_view line = Trim(whole_line);
    const std::string place = fmt::format("{}:{}", name, ++number);
    if (IsConflictMarker(line)) {
      throw Error(place +
                  ": the baseline has a merge conflict; delete the markers and keep the entries of "
                  "both sides, then run with --update-baseline");
    }
    if (line.starts_with(kBaselineHeader)) {
      CheckBaselineFormat(line.substr(kBaselineHeader.size()), place);
      has_header = true;
    } else if (line.starts_with('#')) {
      comments += fmt::format("{}\n", line);
    } else if (line.empty()) {
      if (file.entries.empty()) file.preamble += std::exchange(comments, {});
    } else {
      if (!has_header) throw no_header();
      AddBaselineEntry(file, line, std::exchange(comments, {}), place);
    }
  }
  (file.entries.empty() ? file.preamble : file.postscript) += comments;
  if (!has_header && !file.preamble.empty()) throw no_header();
  return file;
}

std::string BaselineFile::Format() const {
  std::string text = fmt::format("{}{}\n{}", kBaselineHeader, kBaselineFormat, preamble);
  // The empty line keeps the comments above it apart from those of the first entry.
  if (!preamble.empty()) text += '\n';
  for (const auto& [id, entry] : entries) {
    text += entry.comment_above + id;
    const MutantContext& context = entry.context;
    for (const std::string* field :
         {&context.function, &context.description, &context.code, &entry.comment}) {
      if (!field->empty()) text += fmt::format("{}{}", kFieldSeparator, *field);
    }
    text += '\n';
  }
  text += postscript;
  return crlf ? ReplaceAll(text, "\n", "\r\n") : text;
}

std::string BaselineId(std::string_view id) {
  std::string text;
  for (const char byte : Printable(id)) {
    const bool starts_word = text.empty() || text.back() == ' ';
    const bool escaped = byte == '\t' || byte == '\n' || byte == '\r' ||
                         (starts_word && (byte == ' ' || byte == '#'));
    text += escaped ? fmt::format("\\x{:02x}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return text;
}

std::string BaselineField(std::string_view text) {
  constexpr std::size_t kLongestField = 200;
  std::string line;
  for (const char byte : Trim(text)) {
    const bool continues_character = (byte & 0xc0) == 0x80;
    if (line.size() >= kLongestField && !continues_character) break;
    const bool blank = byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
    if (!blank || !line.ends_with(' ')) line += blank ? ' ' : byte;
  }
  return line.empty() ? "-" : BaselineId(Trim(line));
}

}  // namespace whelk
