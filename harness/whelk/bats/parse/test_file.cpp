#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <whelk/bats/parse/test_file.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk::bats {
namespace {

bool IsLetterOrDigit(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || byte >= 0x80;
}

bool IsNameCharacter(char c) { return IsLetterOrDigit(c) || c == '_' || c == '-'; }

// Returns the same function name as bats, because tests build paths from $BATS_TEST_NAME and run
// logs contain it.
std::string FunctionName(std::string_view title) {
  const bool plain =
      std::ranges::all_of(title, [](char c) { return IsNameCharacter(c) || c == ' '; });
  std::string name = "test_";
  for (const char c : title) {
    if (IsLetterOrDigit(c) || c == ' ') {
      name += c == ' ' ? '_' : c;
    } else {
      name += plain && c == '_' ? "-2d5f" : fmt::format("-{:02x}", c);
    }
  }
  return name;
}

std::vector<std::string> ParseTags(std::string_view list, std::string_view kind,
                                   const std::string& where, std::vector<std::string>& errors) {
  std::vector<std::string> tags;
  if (Trim(list).empty()) return tags;
  for (const std::string& piece : Split(list, ',')) {
    const std::string& tag = tags.emplace_back(Trim(piece));
    const bool valid =
        std::ranges::all_of(tag, [](char c) { return IsNameCharacter(c) || c == ':'; });
    if (valid && !tag.empty()) continue;
    errors.push_back(fmt::format(
        "{}: Error: Invalid {}: '{}'. {}", where, kind, list,
        valid ? "Tags must not be empty. Please remove redundant commas!"
              : "A tag holds letters, digits, '-', '_' and ':', and commas separate tags"));
    break;
  }
  return tags;
}

}  // namespace

TestFile::TestFile(std::filesystem::path path, std::string_view content)
    : path_(std::move(path)), text_(WithoutBom(content)) {
  if (IsUtf16(content)) {
    errors_.push_back(path_.string() + ":1: Error: the file is UTF-16; save it as UTF-8");
  }
  std::erase_if(text_, [](char c) { return c == '\r' || c == '\0'; });
  if (!text_.ends_with('\n')) text_ += '\n';
  for (std::size_t at = 0; at < text_.size(); at = text_.find('\n', at) + 1)
    line_starts_.push_back(at);

  lines_ = Lines(text_);
  outline_ = ReadOutline(text_);
  for (const Outline::Test& test : outline_.tests) {
    blocks_.push_back({.name = FunctionName(test.header.title),
                       .title = test.header.title,
                       .block = blocks_.size(),
                       .line = LineAt(test.begin)});
  }
  ReadTags();
  ReadShells();
  uses_test_names_ = Contains(text_, "BATS_TEST_NAMES");
  FindSharedSpans();
}

std::size_t TestFile::LineAt(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) -
                                  line_starts_.begin());
}

void TestFile::ReadTags() {
  std::vector<std::string> file_tags;
  std::vector<std::string> test_tags;
  auto directive = outline_.directives.begin();
  const auto read_up_to = [&](std::size_t offset) {
    for (; directive != outline_.directives.end() && directive->begin < offset; ++directive) {
      const std::string kind = directive->text.substr(0, directive->text.find('='));
      if (directive->for_whelk || kind == directive->text ||
          (kind != "file_tags" && kind != "test_tags"))
        continue;
      (kind == "file_tags" ? file_tags : test_tags) =
          ParseTags(directive->text.substr(kind.size() + 1), kind,
                    fmt::format("{}:{}", path_.string(), LineAt(directive->begin)), errors_);
    }
  };
  for (Test& block : blocks_) {
    read_up_to(outline_.tests[*block.block].begin);
    block.tags = std::exchange(test_tags, {});
    block.tags.insert(block.tags.end(), file_tags.begin(), file_tags.end());
    std::ranges::sort(block.tags);
  }
  read_up_to(text_.size());
}

void TestFile::ReadShells() {
  for (const Outline::Directive& directive : outline_.directives) {
    const std::size_t equals = directive.text.find('=');
    if (!directive.for_whelk || equals == std::string::npos ||
        !IsOneOf(Trim(directive.text.substr(0, equals)), {"shell", "shells"}))
      continue;
    try {
      for (const std::string& name : Split(directive.text.substr(equals + 1), ',')) {
        const ShellInfo* shell = &ShellNamed(Trim(name));
        if (std::ranges::count(shells_, shell) == 0) shells_.push_back(shell);
      }
    } catch (const Error& error) {
      errors_.push_back(
          fmt::format("{}:{}: Error: {}", path_.string(), LineAt(directive.begin), error.what()));
    }
  }
}

void TestFile::FindSharedSpans() {
  // One test may call another's function by name.
  std::set<std::string_view> mentioned;
  const std::string_view text = text_;
  for (auto at = text.find("test_"); at != std::string_view::npos; at = text.find("test_", at)) {
    const std::size_t begin = at;
    while (IsNameCharacter(text[at])) ++at;
    mentioned.insert(text.substr(begin, at - begin));
  }

  // Code may read comments from its own source, or call a test that it finds in a list. Keeping
  // that text slows every test, so it is not kept in a very large file.
  constexpr std::size_t kMostTests = 500;
  const bool small = blocks_.size() <= kMostTests;
  const auto keep_gap = [&](Span gap, bool has_code) {
    if (has_code || (small && Contains(text.substr(gap.begin, gap.end - gap.begin), "#")))
      shared_.push_back(gap);
  };
  std::size_t gap = 0;
  for (const Test& block : blocks_) {
    const Outline::Test& test = outline_.tests[*block.block];
    if (test.end == 0) continue;
    keep_gap({gap, test.begin}, test.follows_code);
    gap = text.find('\n', test.end) + 1;
    if (mentioned.contains(block.name) || (small && uses_test_names_))
      shared_.push_back({test.begin, gap});
  }
  keep_gap({gap, text.size()}, outline_.ends_with_code);
}

std::string TestFile::RenderAll(const Translation& translation) const {
  Translator translator(*this, translation, std::nullopt, /*announce=*/true);
  if (translation.dialect == Dialect::kBash) {
    translator.Add({0, text_.size()});
    return translator.Take();
  }
  // The bodies are left out, so that bash syntax in one test fails only that test.
  auto shared = shared_.begin();
  for (const Outline::Test& test : outline_.tests) {
    if (test.end == 0) continue;
    for (; shared != shared_.end() && shared->begin < test.begin; ++shared) translator.Add(*shared);
    if (shared == shared_.end() || shared->begin != test.begin)
      translator.AddAnnouncement(static_cast<std::size_t>(&test - outline_.tests.data()));
  }
  for (; shared != shared_.end(); ++shared) translator.Add(*shared);
  return translator.Take();
}

std::string TestFile::RenderHelper(const Translation& translation) const {
  Translator translator(*this, translation, std::nullopt, /*announce=*/false);
  translator.Add({0, text_.size()});
  return translator.Take();
}

std::string TestFile::RenderFor(std::optional<std::size_t> block,
                                const Translation& translation) const {
  std::vector<Span> spans = shared_;
  if (block && outline_.tests[*block].end != 0) {
    const Outline::Test& test = outline_.tests[*block];
    const auto place = std::ranges::lower_bound(spans, test.begin, {}, &Span::begin);
    if (place == spans.end() || place->begin != test.begin) {
      spans.insert(place, {test.begin, text_.find('\n', test.end) + 1});
    }
  }
  Translator translator(*this, translation, block, /*announce=*/false);
  for (const Span& span : spans) translator.Add(span);
  return translator.Take();
}

}  // namespace whelk::bats
