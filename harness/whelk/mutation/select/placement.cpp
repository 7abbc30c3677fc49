#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include <whelk/mutation/select/placement.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/parse_check.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

// The parts of the source in which to look for `find`.
using Scope = std::vector<std::string_view>;

std::size_t OffsetIn(std::string_view source, std::string_view part) {
  return static_cast<std::size_t>(part.data() - source.data());
}

std::string WithCrlf(std::string_view text) {
  return ReplaceAll(ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n");
}

// Overlapping occurrences are counted, because the user could mean either.
std::set<std::size_t> Occurrences(std::string_view source, const Scope& scope,
                                  std::string_view text) {
  std::set<std::size_t> offsets;
  for (const std::string_view part : scope) {
    for (auto at = part.find(text); at != std::string_view::npos; at = part.find(text, at + 1)) {
      offsets.insert(OffsetIn(source, part) + at);
    }
  }
  return offsets;
}

// Names the source line that is most similar to the first missing line of `find`.
std::string NearestLineHint(std::string_view source, const Scope& scope, std::string_view find) {
  std::vector<std::string> texts;
  std::vector<std::size_t> numbers;
  for (const std::string_view part : scope) {
    std::size_t number = LineAt(source, OffsetIn(source, part));
    for (const std::string& line : Lines(part)) {
      texts.emplace_back(Trim(line));
      numbers.push_back(number++);
    }
  }
  for (const std::string& line : Lines(find)) {
    const std::string_view wanted = Trim(line);
    if (wanted.empty() || !Occurrences(source, scope, wanted).empty()) continue;
    const auto nearest = Nearest(wanted, texts);
    if (!nearest) return {};
    const auto index = static_cast<std::size_t>(std::ranges::find(texts, *nearest) - texts.begin());
    return fmt::format("; the nearest is line {}: {}", numbers[index], *nearest);
  }
  return "; each of its lines does occur, so check their order and the blanks around them";
}

std::string LineList(std::string_view source, const std::set<std::size_t>& offsets) {
  constexpr std::size_t kShown = 10;
  std::vector<std::string> lines;
  for (const std::size_t offset : offsets) {
    lines.push_back(lines.size() < kShown ? std::to_string(LineAt(source, offset)) : "...");
    if (lines.size() > kShown) break;
  }
  return Join(lines, ", ");
}

// Sets `edit`, or returns the reason why the mutant is stale.
std::optional<std::string> Locate(const NamedMutant& named, std::string_view source, Edit& edit) {
  Scope scope{source};
  std::string place = named.file;
  if (!named.function.empty()) {
    scope.clear();
    std::vector<std::string> names;
    for (const FunctionDefinition& each : Functions(*ParseShell(source, named.file))) {
      names.push_back(each.name);
      if (each.name != named.function) continue;
      scope.push_back(source.substr(each.begin, each.end - each.begin));
    }
    if (scope.empty()) {
      const auto nearest = Nearest(named.function, names);
      return fmt::format("{} defines no function `{}`{}", place, named.function,
                         nearest ? fmt::format("; did you mean `{}`?", *nearest) : "");
    }
    place = fmt::format("{}() of {}", named.function, place);
  }

  // A newline in the mutants file stands for the source's own kind of line end.
  std::string find = WithCrlf(named.find);
  std::set<std::size_t> offsets = Occurrences(source, scope, find);
  if (offsets.empty()) offsets = Occurrences(source, scope, find = named.find);
  if (offsets.empty()) {
    const bool applied =
        named.replace.size() > 4 && Occurrences(source, scope, named.replace).size() == 1;
    return fmt::format(
        "`find` does not occur in {}{}", place,
        applied ? ", but `replace` does; undo the break" : NearestLineHint(source, scope, find));
  }
  if (offsets.size() > 1) {
    return fmt::format("`find` occurs {} times in {}, on lines {}; make it longer{}",
                       offsets.size(), place, LineList(source, offsets),
                       named.function.empty() ? ", or add `function`" : "");
  }
  const std::size_t begin = *offsets.begin();
  const std::size_t line_end = std::min(source.find('\n', begin), source.rfind('\n'));
  const bool crlf = source.substr(0, line_end + 1).ends_with("\r\n");
  edit = {begin, begin + find.size(), crlf ? WithCrlf(named.replace) : named.replace};
  return std::nullopt;
}

std::optional<std::string> WhyInvalid(std::string_view source, const Edit& edit) {
  const std::string mutated = edit.ApplyTo(source);
  if (mutated == source) return "`replace` is the same as `find`, so nothing changes";
  const Dialect dialect = DeclaredDialect(source);
  const std::optional<std::string> error = SyntaxError(mutated, dialect);
  // If the shell rejects the original too, the file is in another language.
  if (!error || SyntaxError(source, dialect)) return std::nullopt;
  return "the mutated file does not parse:\n" + Indent(*error, "  ");
}

}  // namespace

Placement MutantPlacer::Place(const NamedMutant& named) {
  Mutant mutant{.id = named.name, .why = named.why, .origin = named.origin, .file = named.file};
  if (!fs::is_regular_file(root_ / named.file)) {
    return {mutant,
            StaticVerdict{Verdict::kStale, fmt::format("there is no file {} in {}",
                                                       named.file.string(), root_.string())}};
  }
  auto& source = sources_[named.file];
  if (!source) source = std::make_shared<const std::string>(ReadFile(root_ / named.file));
  mutant.source = source;
  if (const auto reason = Locate(named, *source, mutant.edit)) {
    return {mutant, StaticVerdict{Verdict::kStale, *reason}};
  }
  if (const auto reason = WhyInvalid(*source, mutant.edit)) {
    return {mutant, StaticVerdict{Verdict::kInvalid, *reason}};
  }
  return {mutant};
}

}  // namespace whelk
