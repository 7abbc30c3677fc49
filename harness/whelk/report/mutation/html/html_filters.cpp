#include <fmt/format.h>

#include <whelk/report/mutation/html/html_filters.hpp>
#include <whelk/report/mutation/stryker.hpp>
#include <whelk/support/html.hpp>

namespace whelk {
namespace {

std::string OperatorChoice(const MutantResult& result) {
  return result.mutant.generated() ? result.mutant.operator_name : std::string(stryker::kNamed);
}

// Only findings have a reason.
std::string ReasonChoice(const MutationRun& run, const MutantResult& result) {
  if (!IsFinding(result)) return {};
  if (!run.IsNew(result)) return "in the baseline";
  return std::string(result.survival == SurvivalKind::kNone ? Name(result.verdict)
                                                            : Name(result.survival));
}

}  // namespace

HtmlFilters::HtmlFilters(const MutationRun& run) : run_(run) {
  const auto add = [](Choices& choices, char prefix, const std::string& name) {
    Choice& choice = choices[name];
    if (choice.mutants++ == 0) choice.css_class = fmt::format("{}{}", prefix, choices.size());
  };
  for (const MutantResult& result : run.results) {
    add(operators_, 'o', OperatorChoice(result));
    if (IsFinding(result)) add(reasons_, 'r', ReasonChoice(run, result));
  }
}

std::string HtmlFilters::ClassesOf(const MutantResult& result) const {
  std::string classes = ' ' + operators_.at(OperatorChoice(result)).css_class;
  if (IsFinding(result)) classes += ' ' + reasons_.at(ReasonChoice(run_, result)).css_class;
  return classes;
}

std::string HtmlFilters::Menus() const {
  const auto menu = [](std::string_view noun, const Choices& choices) {
    if (choices.empty()) return std::string();
    std::string html = fmt::format(
        R"(<select id="{0}" aria-label="Filter by {0}"><option>Any {0}</option>)", noun);
    for (const auto& [name, choice] : choices) {
      html += fmt::format(R"(<option id="only-{}">{} ({})</option>)", choice.css_class,
                          HtmlText(name), choice.mutants);
    }
    return html + "</select>";
  };
  return menu("operator", operators_) + menu("reason", reasons_);
}

std::string HtmlFilters::Style() const {
  std::string css;
  for (const Choices* choices : {&operators_, &reasons_}) {
    for (const auto& [name, choice] : *choices) {
      css += fmt::format(
          "nav:has(#only-{0}:checked) + main :is(.block, .plain, .line, article):not(.{0}), "
          "nav:has(#only-{0}:checked) + main .next a {{ display: none !important; }}\n",
          choice.css_class);
    }
  }
  return css;
}

}  // namespace whelk
