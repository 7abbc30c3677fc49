#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <whelk/report/mutation/html/html_listing.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/support/html.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

// The source is divided into blocks, so that the browser lays out only those in view.
constexpr std::size_t kLinesInBlock = 50;
constexpr std::size_t kTestsInCard = 3;
constexpr std::size_t kMostMutantsInFull = 10000;

std::string DiffHtml(const Mutant& mutant) {
  const Excerpt excerpt = ExcerptOf(mutant);
  const auto side = [&](std::string_view name, std::string_view tag, std::string_view middle) {
    return fmt::format(R"(<pre class="{0}">{1}<{2}>{3}</{2}>{4}</pre>)", name,
                       HtmlText(excerpt.before), tag, HtmlText(middle), HtmlText(excerpt.after));
  };
  return side("old", "del", excerpt.removed) + side("new", "ins", excerpt.added);
}

// Formats a description, showing the text between backquotes as code.
std::string DescriptionHtml(std::string_view text) {
  const std::vector<std::string> pieces = Split(text, '`');
  // The quoted code may have backquotes of its own.
  if (pieces.size() % 2 == 0 || Contains(text, "``")) return HtmlText(text);
  std::string html;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    html += i % 2 == 0 ? HtmlText(pieces[i]) : "<code>" + HtmlText(pieces[i]) + "</code>";
  }
  return html;
}

std::string FactHtml(std::string_view label, std::string_view html) {
  return fmt::format("<dt>{}</dt><dd>{}</dd>", label, html);
}

}  // namespace

std::string VerdictClass(Verdict verdict) { return ReplaceAll(Name(verdict), " ", "-"); }

HtmlListings::HtmlListings(const MutationRun& run, const HtmlFilters& filters)
    : run_(run), filters_(filters) {
  for (const MutantResult& result : run.results) findings_ += IsShownOpen(result) ? 1 : 0;
}

bool HtmlListings::findings_only() const { return run_.results.size() > kMostMutantsInFull; }

// Uncovered code comes in long ranges, which a colour shows better than many open cards.
bool HtmlListings::IsShownOpen(const MutantResult& result) const {
  return run_.IsNew(result) && result.verdict != Verdict::kNotCovered;
}

std::string HtmlListings::ClassesOf(std::span<const MutantResult* const> results) const {
  std::set<std::string> names;
  for (const MutantResult* result : results) {
    names.insert("has-" + VerdictClass(result->verdict));
    for (std::string& name : Split(Trim(filters_.ClassesOf(*result)), ' '))
      names.insert(std::move(name));
  }
  std::string classes;
  for (const std::string& name : names) classes += ' ' + name;
  return classes;
}

std::string HtmlListings::Listing(std::span<const MutantResult* const> results) {
  std::string html;
  std::string_view source;
  std::map<std::size_t, std::vector<const MutantResult*>> by_line;
  for (const MutantResult* result : results) {
    const Mutant& mutant = result->mutant;
    if (source.empty()) source = *mutant.source;
    if (mutant.placed()) {
      by_line[StartOf(mutant).line].push_back(result);
    } else {
      html += Card(*result);
    }
  }
  std::vector<std::string> lines = Lines(Readable(ValidUtf8(WithoutBom(source))));
  // A mutant may add text after the last newline.
  if (!by_line.empty()) lines.resize(std::max(lines.size(), by_line.rbegin()->first));
  for (std::size_t first = 1; first <= lines.size(); first += kLinesInBlock) {
    std::string block;
    std::vector<const MutantResult*> in_block;
    for (std::size_t line = first; line < first + kLinesInBlock && line <= lines.size(); ++line) {
      const std::string& text = lines[line - 1];
      in_block.insert(in_block.end(), by_line[line].begin(), by_line[line].end());
      block += Line(
          fmt::format(R"(<span class="number">{}</span><code{}>{}</code>)", line,
                      Trim(text).starts_with('#') ? R"( class="comment")" : "", HtmlText(text)),
          by_line[line]);
    }
    html += fmt::format(R"(<div class="block{}">{}</div>)", ClassesOf(in_block), block) + '\n';
  }
  return html;
}

std::string HtmlListings::Line(std::string_view code,
                               std::span<const MutantResult* const> results) {
  if (results.empty()) return fmt::format(R"(<div class="row plain">{}</div>)", code) + '\n';
  Score score;
  for (const MutantResult* result : results) score.Add(*result);
  const std::string classes = ClassesOf(results);
  std::string pills;
  for (const auto& [verdict, count] : score.verdicts()) {
    pills += fmt::format(R"(<span class="pill {}">{} {}</span>)", VerdictClass(verdict), count,
                         Name(verdict));
  }
  std::string findings;
  std::string others;
  for (const MutantResult* result : results) {
    if (findings_only() && (!IsFinding(*result) || result->verdict == Verdict::kNotCovered))
      continue;
    (IsShownOpen(*result) ? findings : others) += Card(*result);
  }
  const std::string row = fmt::format(R"({}<span class="pills">{}</span>)", code, pills);
  if (others.empty()) {
    return fmt::format(R"(<div class="line{}"><div class="row">{}</div>{}</div>)", classes, row,
                       findings);
  }
  return fmt::format(
      R"(<div class="line{}"><details><summary class="row">{}</summary>{}</details>{}</div>)",
      classes, row, others, findings);
}

std::string HtmlListings::Card(const MutantResult& result) {
  const Mutant& mutant = result.mutant;
  std::string anchor;
  std::string next;
  if (IsShownOpen(result)) {
    const std::size_t number = ++findings_shown_;
    anchor = fmt::format(R"( id="finding-{}")", number);
    // A browser scrolls to the element with the focus, unless the address names another one.
    if (number == 1) anchor += R"( tabindex="-1" autofocus)";
    next = fmt::format(R"(<span class="next">{} of {} <a href="#finding-{}">{}</a></span>)", number,
                       findings_, (number % findings_) + 1, number < findings_ ? "Next" : "First");
  }
  std::string facts;
  if (!mutant.generated()) {
    if (!mutant.why.empty()) facts += FactHtml("Why", HtmlText(Trim(mutant.why)));
    facts += FactHtml("Declared at", HtmlText(mutant.origin));
  }
  if (!result.reason.empty()) facts += FactHtml("Reason", HtmlText(Trim(result.reason)));
  if (IsFinding(result) && !run_.IsNew(result)) facts += FactHtml("Baseline", "known");
  facts += Tests(result.verdict == Verdict::kTimeout ? "Caught by" : "Killed by", result.killed_by);
  facts += Tests("Reached by", result.covered_by);
  if (mutant.generated()) facts += FactHtml("Id", "<code>" + HtmlText(mutant.id) + "</code>");
  return fmt::format(
      R"(<article class="{0}"{1}><h3><span class="pill">{2}</span><span>{3}</span>{4}</h3>)"
      "{5}<dl>{6}</dl></article>\n",
      VerdictClass(result.verdict) + filters_.ClassesOf(result), anchor, Name(result.verdict),
      mutant.generated() ? DescriptionHtml(mutant.why) : HtmlText(mutant.id), next,
      mutant.placed() ? DiffHtml(mutant) : "", facts);
}

std::string HtmlListings::Tests(std::string_view label, const std::vector<std::string>& ids) {
  if (ids.empty()) return {};
  if (ids.size() <= kTestsInCard) return FactHtml(label, HtmlText(Join(ids, "\n")));
  const auto [list, is_new] = list_numbers_.try_emplace(ids, list_numbers_.size() + 1);
  if (is_new) {
    test_lists_ += fmt::format(R"(<div popover id="tests-{}"><h2>{} tests</h2><p>{}</p></div>)",
                               list->second, ids.size(), HtmlText(Join(ids, "\n")));
    test_lists_ += '\n';
  }
  return FactHtml(
      label, fmt::format(R"({}<br><button popovertarget="tests-{}">All {} tests</button>)",
                         HtmlText(Join(std::span(ids).first(kTestsInCard - 1), "\n")), list->second,
                         ids.size()));
}

}  // namespace whelk
