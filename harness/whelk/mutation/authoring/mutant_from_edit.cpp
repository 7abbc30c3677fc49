#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <whelk/mutation/authoring/mutant_entry.hpp>
#include <whelk/mutation/authoring/mutant_from_edit.hpp>
#include <whelk/mutation/select/placement.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

constexpr std::string_view kBlankCharacters = " \t\r\n";
// A shorter `find` text, such as `fi`, is unique only by chance.
constexpr std::size_t kShortestFindText = 5;
// For a longer line, `find` holds only the words around the change.
constexpr std::size_t kLongestFindLine = 80;

// The part of the original or the edited text that remains when `head` bytes are removed from its
// start and `tail` bytes from its end.
struct Window {
  std::size_t head = 0;
  std::size_t tail = 0;

  std::string_view Of(std::string_view text) const {
    return text.substr(head, text.size() - head - tail);
  }
};

// Finds the windows that contain the whole difference between two texts.
class Windows {
 public:
  Windows(std::string_view source, std::string_view broken) : source_(source), broken_(broken) {
    // Whole lines are compared first. Otherwise a deleted line could be confused with a following
    // line that begins the same way.
    const std::size_t same = Narrowed({}).head;
    lines_ = {.head = source_.substr(0, same).rfind('\n') + 1};
    lines_.tail = CommonTail(lines_);
    const auto ends_a_line = [&](std::string_view text) {
      return lines_.Of(text).empty() || lines_.Of(text).ends_with('\n');
    };
    while (lines_.tail > 0 && !(ends_a_line(source_) && ends_a_line(broken_))) --lines_.tail;
  }

  Window lines() const { return lines_; }

  // Returns the windows with `reach` more lines above, below or both, with the best first.
  std::vector<Window> WithContext(std::size_t reach) const {
    if (reach == 0) {
      const Window whole = Trimmed(lines_);
      const std::string_view text = whole.Of(source_);
      if (text.size() > kLongestFindLine && !Contains(text, "\n")) return {Words(), whole};
      return IsUtf8(text) ? std::vector{whole} : std::vector{Words()};
    }
    std::vector windows{Trimmed(Widened(lines_, '\n', reach, 0)),
                        Trimmed(Widened(lines_, '\n', 0, reach)),
                        Trimmed(Widened(lines_, '\n', reach, reach))};
    // Comments are reworded more often than code, and a `fi` does not identify a place.
    const auto letters = [&](const Window& window) {
      return std::ranges::count_if(window.Of(source_), [](char byte) {
        return kBlankCharacters.find(byte) == std::string_view::npos;
      });
    };
    std::ranges::stable_sort(windows, {}, [&](const Window& window) {
      const bool slight = std::cmp_less(letters(window) - letters(lines_), kShortestFindText);
      return std::tuple(Contains(window.Of(source_), "# "), slight, window.Of(source_).size());
    });
    return windows;
  }

 private:
  std::size_t CommonTail(Window window) const {
    const std::string_view one = window.Of(source_);
    const std::string_view other = window.Of(broken_);
    const auto end = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first;
    return static_cast<std::size_t>(end - one.rbegin());
  }

  Window Narrowed(Window window) const {
    const std::string_view one = window.Of(source_);
    const auto end = std::ranges::mismatch(one, window.Of(broken_)).in1;
    window.head += static_cast<std::size_t>(end - one.begin());
    window.tail += CommonTail(window);
    return window;
  }

  // Extends the window by some pieces on each side. Each piece ends with `separator`.
  Window Widened(Window window, char separator, std::size_t before, std::size_t after) const {
    for (; before > 0 && window.head > 0; --before) {
      window.head = source_.substr(0, window.head - 1).rfind(separator) + 1;
    }
    for (; after > 0 && window.tail > 0; --after) {
      const std::size_t end = source_.find(separator, source_.size() - window.tail);
      window.tail = end == std::string_view::npos ? 0 : source_.size() - end - 1;
    }
    return window;
  }

  // Removes the unchanged blanks at both ends of the window.
  Window Trimmed(Window window) const {
    const auto both = [&](auto end) {
      const std::string_view one = window.Of(source_);
      const std::string_view other = window.Of(broken_);
      return !one.empty() && !other.empty() && end(one) == end(other) &&
             kBlankCharacters.find(end(one)) != std::string_view::npos;
    };
    while (both([](std::string_view text) { return text.back(); })) ++window.tail;
    while (both([](std::string_view text) { return text.front(); })) ++window.head;
    return window;
  }

  Window Words() const {
    const Window words = Widened(Narrowed(lines_), ' ', 2, 2);
    return Trimmed({std::max(words.head, lines_.head), std::max(words.tail, lines_.tail)});
  }

  std::string_view source_;
  std::string_view broken_;
  Window lines_;
};

// Returns the name of the innermost function around the window. The name is empty if there is no
// such function, or if shfmt cannot parse the file.
std::string FunctionAround(const SourceEdit& source_edit, Window window) {
  const std::string_view text = window.Of(source_edit.source);
  const std::size_t begin = window.head + std::min(text.find_first_not_of(" \t"), text.size());
  const std::size_t end = begin + Trim(text).size();
  std::string name;
  try {
    for (const FunctionDefinition& each :
         Functions(*ParseShell(source_edit.source, source_edit.file))) {
      if (each.begin <= begin && end <= each.end) name = each.name;
    }
  } catch (const Error&) {
    return {};
  }
  return name;
}

// Returns the ways to write a window as a mutant, with the simplest first.
std::vector<NamedMutant> CandidateForms(const SourceEdit& source_edit, Window window,
                                        const std::string& function) {
  const NamedMutant exact{.file = source_edit.file,
                          .find = std::string(window.Of(source_edit.source)),
                          .replace = std::string(window.Of(source_edit.broken))};
  if (exact.find.empty() || !IsUtf8(exact.find) || !IsUtf8(exact.replace)) return {};
  std::vector forms{exact};
  forms.front().find = ReplaceAll(exact.find, "\r\n", "\n");
  forms.front().replace = ReplaceAll(exact.replace, "\r\n", "\n");
  if (Contains(exact.find + exact.replace, "\r\n")) forms.push_back(exact);
  if (function.empty()) return forms;
  for (NamedMutant scoped : std::vector(forms)) {
    scoped.function = function;
    forms.push_back(std::move(scoped));
  }
  return forms;
}

}  // namespace

DerivedMutant MutantFromEdit(const SourceEdit& source_edit) {
  const std::string& source = source_edit.source;
  const Windows windows(source, source_edit.broken);
  const std::string place =
      fmt::format("{}:{}", source_edit.file.string(), LineAt(source, windows.lines().head));
  if (source == source_edit.broken) throw Error(source_edit.file.string() + ": nothing is changed");

  // The file in the project may contain the edit, so the mutant is placed in a copy of the
  // original.
  const TempDir unbroken;
  WriteFile(unbroken.path() / source_edit.file, source);
  MutantPlacer placer(unbroken.path());
  const std::string function = FunctionAround(source_edit, windows.lines());

  const auto lines = static_cast<std::size_t>(std::ranges::count(source, '\n'));
  for (std::size_t reach = 0; reach <= 2 * (lines + 1); reach += 1 + (reach / 4)) {
    for (const Window& window : windows.WithContext(reach)) {
      if (Trim(window.Of(source)).size() < kShortestFindText && reach <= lines) continue;
      for (NamedMutant& named : CandidateForms(source_edit, window, function)) {
        auto [mutant, static_verdict] = placer.Place(named);
        if (mutant.edit.ApplyTo(source) != source_edit.broken) continue;
        if (static_verdict) throw Error(fmt::format("{}: {}", place, static_verdict->reason));
        return {std::move(named), std::move(mutant)};
      }
    }
  }
  throw Error(
      place +
      ": this change cannot be written as a mutant; a mutant must replace some UTF-8 text and keep "
      "the kind of line end");
}

}  // namespace whelk
