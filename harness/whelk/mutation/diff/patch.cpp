#include <algorithm>
#include <filesystem>
#include <optional>

#include <fmt/format.h>

#include <whelk/mutation/diff/patch.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::string_view kNoFile = "/dev/null";

// Returns the file name on a header line. The name is quoted as in C, or ends at the tab before a
// timestamp.
std::string HeaderName(std::string_view text) {
  if (!text.starts_with('"')) return std::string(text.substr(0, text.find('\t')));
  constexpr std::string_view kLetters = "abtnvfr";
  std::string name;
  for (std::size_t at = 1; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      name += text[at];
      continue;
    }
    const std::string_view octal = text.substr(++at, 3);
    if (unsigned char byte = 0;
        std::from_chars(octal.begin(), octal.end(), byte, 8).ptr == octal.end()) {
      name += static_cast<char>(byte);
      at += 2;
    } else {
      const std::size_t letter = kLetters.find(text[at]);
      name += letter == std::string_view::npos ? text[at] : static_cast<char>('\a' + letter);
    }
  }
  return name;
}

std::string WithoutPrefix(const std::string& name) { return name.substr(name.find('/') + 1); }

struct LineRange {
  std::size_t start = 0;
  std::size_t count = 0;
};

// Reads a range such as "-12,3" or "+12".
std::optional<LineRange> ReadLineRange(std::string_view text, char sign) {
  if (!text.starts_with(sign)) return std::nullopt;
  const std::vector<std::string> parts = Split(text.substr(1), ',');
  const auto first = ParseNumber<unsigned>(parts.front());
  const auto count = parts.size() == 1 ? 1U : ParseNumber<unsigned>(parts.back());
  if (!first || !count || (*first == 0 && *count > 0)) return std::nullopt;
  // An empty range is numbered by the line before it.
  return LineRange{*count == 0 ? *first : *first - 1, *count};
}

// What Git writes about a file before its "---" line.
struct GitHeader {
  // The rest of the "diff --git" line.
  std::string names{};
  std::string renamed_to{};
  bool link_or_submodule = false;

  bool HasPrefixes() const {
    const std::size_t half = names.size() / 2;
    return names.empty() || names.substr(0, half) != names.substr(half + 1);
  }
};

class PatchReader {
 public:
  PatchReader(std::string_view diff, std::string diff_name) : name_(std::move(diff_name)) {
    // Escape sequences and carriage returns are file content, unless the diff's own header lines
    // have them too.
    std::string text(WithoutBom(diff));
    if (text.starts_with('\x1b') || Contains(text, "\n\x1b")) text = WithoutColours(text);
    const std::size_t header = text.find("\n@@ -");
    if (header != std::string::npos && text.substr(0, header).ends_with('\r')) {
      text = ReplaceAll(text, "\r\n", "\n");
    }
    lines_ = Lines(text);
  }

  std::vector<Patch> Read() {
    std::vector<Patch> patches;
    std::optional<GitHeader> git;
    bool is_diff = false;
    while (next_ < lines_.size()) {
      if (At("--- ") && At("+++ ", 1) && At("@@ ", 2)) {
        Patch patch = ReadPatch(git);
        if (!git || !git->link_or_submodule) patches.push_back(std::move(patch));
        git.reset();
        is_diff = true;
        continue;
      }
      const std::string& line = lines_[next_];
      if (At("@@@ ")) throw Bad("a merge's combined diff cannot be read; compare with one parent");
      if (At("@@ -")) throw Bad("this hunk belongs to no file; make the diff again");
      if (git && At("--- ")) throw Bad("the diff is cut short; make it again");
      if (At("diff --git ")) git = GitHeader{.names = line.substr(line.find("t ") + 2)};
      if (git && (At("rename to ") || At("copy to "))) {
        git->renamed_to = HeaderName(line.substr(line.find("to ") + 3));
      }
      if (git && (line.ends_with(" 120000") || line.ends_with(" 160000"))) {
        git->link_or_submodule = true;
      }
      is_diff = is_diff || git || At("Binary files ") || At("Only in ");
      ++next_;
    }
    const auto text = std::ranges::find_if(lines_, [](auto& line) { return !Trim(line).empty(); });
    if (is_diff || text == lines_.end()) return patches;
    next_ = static_cast<std::size_t>(text - lines_.begin());
    throw Bad("this is not a unified diff; make one with `git diff` or `diff -u`");
  }

 private:
  bool At(std::string_view start, std::size_t ahead = 0) const {
    return next_ + ahead < lines_.size() && lines_[next_ + ahead].starts_with(start);
  }

  Error Bad(std::string_view problem) const {
    return Error(fmt::format("{}:{}: {}", name_, std::min(next_ + 1, lines_.size()), problem));
  }

  Patch ReadPatch(const std::optional<GitHeader>& git) {
    const std::string old_name = HeaderName(lines_[next_].substr(4));
    const std::string new_name = HeaderName(lines_[next_ + 1].substr(4));
    Patch patch{.from_git = git.has_value(),
                .creates = old_name == kNoFile,
                .deletes = new_name == kNoFile,
                .origin = fmt::format("{}:{}", name_, next_ + 1)};
    const std::string& name = patch.deletes ? old_name : new_name;
    if (git && !git->renamed_to.empty()) {
      patch.names = {git->renamed_to};
    } else if (git ? git->HasPrefixes() : name.starts_with("b/")) {
      patch.names = {WithoutPrefix(name), name};
    } else {
      patch.names = {name};
    }
    if (!git) patch.names.push_back(WithoutPrefix(name));
    if (!git && !patch.creates) {
      // A copy is usually named after its original, as in greet.sh.new.
      const bool copy = name.size() > old_name.size() &&
                        Contains(name, std::filesystem::path(old_name).stem().string());
      patch.names.insert(copy ? patch.names.begin() : patch.names.end(), old_name);
    }

    next_ += 2;
    old_end_ = new_end_ = 0;
    while (At("@@ ")) patch.hunks.push_back(ReadHunk());
    // "-- " ends a mail, and "--- " begins the next file.
    if ((At("+") || At("-")) && !At("--")) {
      throw Bad("the hunk is longer than its @@ line says; make the diff again");
    }
    return patch;
  }

  Hunk ReadHunk() {
    std::vector<std::string> words = Split(lines_[next_], ' ');
    words.resize(3);
    auto old_range = ReadLineRange(words[1], '-');
    auto new_range = ReadLineRange(words[2], '+');
    if (!old_range || !new_range || old_range->start < old_end_ || new_range->start < new_end_) {
      throw Bad("this @@ line is damaged or out of order; make the diff again");
    }
    old_end_ = old_range->start + old_range->count;
    new_end_ = new_range->start + new_range->count;
    Hunk hunk{.old_start = old_range->start, .new_start = new_range->start};
    for (++next_; old_range->count > 0 || new_range->count > 0;) {
      if (next_ == lines_.size()) throw Bad("the diff is cut short; make it again");
      // Editors and mail programs remove the blank that begins an empty context line.
      const std::string text = lines_[next_].empty() ? " " : lines_[next_];
      HunkLine line{text.front(), text.substr(1) + "\n", next_ + 1};
      if (!Contains(" +-", text.substr(0, 1)) ||
          (line.IsOn(Side::kOld) && old_range->count-- == 0) ||
          (line.IsOn(Side::kNew) && new_range->count-- == 0)) {
        throw Bad("this line does not fit its hunk; make the diff again, without --word-diff");
      }
      ++next_;
      if (At("\\")) {  // "\ No newline at end of file", in any language
        line.text.pop_back();
        ++next_;
      }
      hunk.lines.push_back(std::move(line));
    }
    return hunk;
  }

  std::string name_;
  std::vector<std::string> lines_;
  std::size_t next_ = 0;
  // Where the previous hunk of this file ended.
  std::size_t old_end_ = 0;
  std::size_t new_end_ = 0;
};

}  // namespace

std::vector<Patch> ReadPatches(std::string_view diff, const std::string& diff_name) {
  return PatchReader(diff, diff_name).Read();
}

}  // namespace whelk
