// Formats the menus that filter the HTML mutation report by operator and by reason.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// The page runs no script, so each choice of a menu has a CSS class and a rule of its own.
class HtmlFilters {
 public:
  explicit HtmlFilters(const MutationRun& run);

  // Returns the classes of a mutant, each after a space. What contains the mutant needs them too.
  std::string ClassesOf(const MutantResult& result) const;

  std::string Menus() const;
  std::string Style() const;

 private:
  struct Choice {
    std::string css_class{};
    std::size_t mutants = 0;
  };
  using Choices = std::map<std::string, Choice>;

  const MutationRun& run_;
  Choices operators_;
  Choices reasons_;
};

}  // namespace whelk
