#include <algorithm>
#include <random>

#include <fmt/format.h>

#include <whelk/bats/selection.hpp>
#include <whelk/suite/test_filter.hpp>
#include <whelk/support/error.hpp>

namespace whelk::bats {
namespace {

bool HasFocus(const Test& test) { return std::ranges::count(test.tags, "bats:focus") > 0; }

// A test that is declared with bats_test_function has only the line of that call.
std::size_t LastLineOf(const Test& test, const TestFile& file) {
  if (!test.block) return test.line;
  const Outline& outline = file.outline();
  if (const std::size_t end = outline.tests.at(*test.block).end; end != 0)
    return file.LineAt(end - 1);
  const bool is_last = *test.block + 1 == outline.tests.size();
  return is_last ? file.lines().size() : file.blocks()[*test.block + 1].line - 1;
}

void KeepTestsAtLines(SelectedFile& selected, const std::set<std::size_t>& lines) {
  std::set<std::string> wanted;
  for (const std::size_t line : lines) {
    bool found = false;
    for (const Test& test : selected.tests) {
      if (test.line > line || line > LastLineOf(test, *selected.file)) continue;
      wanted.insert(test.name);
      found = true;
    }
    if (found) continue;
    const auto nearest = std::ranges::min_element(selected.tests, {}, [&](const Test& test) {
      return std::max(test.line, line) - std::min(test.line, line);
    });
    throw Error(fmt::format(
        "Error: there is no test at line {} of {}. {}", line, selected.file->path().string(),
        nearest == selected.tests.end()
            ? "The file has no tests."
            : fmt::format("The nearest test starts at line {}; --list prints them all.",
                          nearest->line)));
  }
  std::erase_if(selected.tests, [&](const Test& test) { return !wanted.contains(test.name); });
}

// std::shuffle gives different orders with different standard libraries.
template <typename Item>
void ShuffleItems(std::vector<Item>& items, std::mt19937_64& random) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random() % left]);
  }
}

}  // namespace

void Shuffle(std::vector<SelectedFile>& files, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  ShuffleItems(files, random);
  for (SelectedFile& selected : files) ShuffleItems(selected.tests, random);
}

void SelectLines(std::vector<SelectedFile>& files, const Filters& filters) {
  for (SelectedFile& selected : files) {
    const auto lines = filters.lines.find(selected.file->path());
    if (lines != filters.lines.end()) KeepTestsAtLines(selected, lines->second);
  }
}

bool Select(std::vector<SelectedFile>& files, const TestCriteria& criteria) {
  const bool focus = std::ranges::any_of(files, [](const SelectedFile& selected) {
    return std::ranges::any_of(selected.tests, HasFocus);
  });
  const TestFilter filter(criteria);
  for (SelectedFile& selected : files) {
    std::erase_if(selected.tests, [&](const Test& test) {
      return (focus && !HasFocus(test)) || !filter.Keeps(test.title, test.tags);
    });
  }
  return focus;
}

}  // namespace whelk::bats
