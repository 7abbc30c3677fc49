#include <algorithm>
#include <array>
#include <ranges>

#include <whelk/mutation/cache/content_index.hpp>
#include <whelk/project/name_words.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// A larger file is identified by its size and time, not by its content.
constexpr std::size_t kLargestRead = std::size_t{1} << 26;

// A checkout or an editor changes modification times, so they count only for code that reads them.
bool MayReadTimes(std::string_view content) {
  constexpr auto kSigns = std::to_array<std::string_view>(
      {" -nt ",   " -ot ",    " -N ",     "-newer",      "-mmin",    "mtime",  "-printf",
       "stat -",  "date -r",  "touch -r", "--reference", "--update", "cp -u",  "rsync ",
       "$(stat ", " stat \"", " stat $",  "ls -l",       "ls -t",    "ls -rt", "ls -1t"});
  return std::ranges::any_of(kSigns, [&](auto sign) { return Contains(content, sign); });
}

std::string WithoutCommentLines(std::string_view script) {
  std::vector<std::string> lines = Lines(script);
  // A line of a here-document may look like a comment, and still run a command.
  std::erase_if(lines, [](std::string_view line) {
    return Trim(line).starts_with('#') && !Contains(line, "$(");
  });
  return Join(lines, "\n");
}

}  // namespace

ContentIndex::ContentIndex(const MachineInputs& machine, const TreeManifest& manifest)
    : machine_(machine) {
  for (const std::string& name : std::views::keys(manifest)) AddWordsOfName(name, words_in_names_);
}

const Content& ContentIndex::Whole(const fs::path& file) {
  const auto [known, is_new] = whole_.try_emplace(file);
  Content& content = known->second;
  if (!is_new) return content;
  std::error_code missing;
  if (fs::file_size(file, missing) > kLargestRead) {
    content.digest = machine_.VersionOf(file);
    return content;
  }
  content = Analyse(ReadFile(file, kLargestRead));
  content.reads_times = content.reads_times || IsOneOf(file.filename().native(),
                                                       "Makefile makefile GNUmakefile build.ninja");
  return content;
}

const NameReferences& ContentIndex::References(const fs::path& file) {
  const auto [known, is_new] = references_.try_emplace(file);
  if (is_new) {
    std::string bytes = ReadExcerpt(file, kLargestRead);
    if (IsOneOf(file.extension().native(), ".sh .bash .bats")) bytes = WithoutCommentLines(bytes);
    known->second.Add(bytes);
    for (const auto& [name, value] : machine_.VariablesNamedIn(bytes)) known->second.Add(value);
  }
  return known->second;
}

const std::vector<IndexedPart>& ContentIndex::Parts(const fs::path& file) {
  const auto [known, is_new] = parts_.try_emplace(file);
  std::vector<IndexedPart>& parts = known->second;
  if (!is_new) return parts;
  try {
    const std::string source = ReadFile(file, kLargestRead);
    std::size_t line = 1;
    std::size_t counted = 0;
    for (CodePart& split : SplitIntoParts(source, file)) {
      if (Contains(split.code, "LINENO") || Contains(split.code, "$(caller")) return parts = {};
      for (; counted < split.begin; ++counted) line += source[counted] == '\n' ? 1U : 0U;
      IndexedPart& part = parts.emplace_back(IndexedPart{std::move(split), line});
      part.content = Analyse(part.code);
      part.references.Add(part.code);
      for (const auto& [name, value] : machine_.VariablesNamedIn(part.code))
        part.references.Add(value);
    }
  } catch (const Error&) {
    parts.clear();
  }
  return parts;
}

Content ContentIndex::Analyse(const std::string& bytes) const {
  Content content{.reads_times = MayReadTimes(bytes)};
  const auto add_word = [&](const std::string& word) {
    if (words_in_names_.contains(word)) content.words.insert(word);
  };
  ForEachWord(bytes, add_word);
  std::string facts = Digest(bytes);
  const Environment variables = machine_.VariablesNamedIn(bytes);
  for (const auto& [name, value] : variables) {
    facts += machine_.DescribeVariable(name, value);
    ForEachWord(value, add_word);
  }
  if (bytes.find('\0') == std::string::npos)
    facts += machine_.VersionsOfNamedFiles(bytes, variables);
  content.digest = Digest(facts);
  return content;
}

}  // namespace whelk
