#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <optional>
#include <tuple>

#include <whelk/mutation/baseline/entry_matching.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

struct WordBag {
  explicit WordBag(std::string_view text) {
    std::string word;
    for (const char letter : std::string(text) + ' ') {
      const auto byte = static_cast<unsigned char>(letter);
      if (std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80) {
        word += letter;
      } else if (!word.empty()) {
        words.push_back(std::exchange(word, {}));
      }
    }
    const auto command = std::ranges::find_if(words, [](const std::string& each) {
      return !IsOneOf(each, "if elif while until then do else local export readonly");
    });
    if (command != words.end()) first = *command;
    std::ranges::sort(words);
  }

  // The share of words that both have, from 0 to 1.
  double Similarity(const WordBag& other) const {
    if (words.empty() && other.words.empty()) return 1;
    std::vector<std::string_view> common;
    std::ranges::set_intersection(words, other.words, std::back_inserter(common));
    return 2.0 * static_cast<double>(common.size()) /
           static_cast<double>(words.size() + other.words.size());
  }

  std::vector<std::string> words;
  // The first word that is not a keyword.
  std::string first;
};

struct MatchSide {
  explicit MatchSide(const UnpairedMutant& mutant)
      : context(&mutant.context), code(context->code), description(context->description) {}

  const MutantContext* context;
  WordBag code;
  WordBag description;
};

// The share of the longer text that both have at their start and at their end, from 0 to 1.
double SharedEnds(std::string_view one, std::string_view other) {
  const std::size_t longer = std::max({one.size(), other.size(), std::size_t{1}});
  const auto start = std::ranges::mismatch(one, other).in1 - one.begin();
  const auto end =
      std::mismatch(one.rbegin(), one.rend() - start, other.rbegin(), other.rend() - start).first -
      one.rbegin();
  return static_cast<double>(start + end) / static_cast<double>(longer);
}

// Returns a higher number for a better match, or nothing if the lines are too different.
std::optional<double> MatchQuality(const MatchSide& entry, const MatchSide& mutant) {
  const double code = entry.code.Similarity(mutant.code);
  if (code < (entry.code.first == mutant.code.first ? 0.5 : 0.7)) return std::nullopt;
  // Words alone cannot tell `>` from `>>`, or a changed letter from a changed word.
  const double letters = SharedEnds(entry.context->code, mutant.context->code) +
                         SharedEnds(entry.context->description, mutant.context->description);
  return (2 * code) + entry.description.Similarity(mutant.description) + (0.25 * letters);
}

// Only mutants with the same key are compared, which keeps the work small in a large file.
std::string MatchKey(const UnpairedMutant& mutant, bool displaced) {
  const std::string file_and_operator = mutant.id.substr(0, mutant.id.rfind(':'));
  if (!displaced) return file_and_operator + '\n' + mutant.context.function;
  return file_and_operator.substr(file_and_operator.rfind(':')) + '\n' +
         mutant.context.description + '\n' + mutant.context.code;
}

}  // namespace

std::vector<std::pair<std::size_t, std::size_t>> MatchEntries(
    std::span<const UnpairedMutant> entries, std::span<const UnpairedMutant> mutants) {
  if (entries.empty()) return {};
  std::vector<MatchSide> sides;
  sides.reserve(mutants.size());
  std::map<std::string, std::vector<std::size_t>> by_key;
  for (const UnpairedMutant& mutant : mutants) {
    by_key[MatchKey(mutant, false)].push_back(sides.size());
    by_key[MatchKey(mutant, true)].push_back(sides.size());
    sides.emplace_back(mutant);
  }

  // Sorting these tuples puts the best matches first.
  std::vector<std::tuple<double, int, std::size_t, std::size_t>> matches;
  for (std::size_t entry = 0; entry < entries.size(); ++entry) {
    const MatchSide side(entries[entry]);
    for (const std::size_t mutant : by_key[MatchKey(entries[entry], entries[entry].displaced)]) {
      if (const auto quality = MatchQuality(side, sides[mutant])) {
        matches.emplace_back(-*quality, -mutants[mutant].priority, entry, mutant);
      }
    }
  }
  std::ranges::sort(matches);

  std::vector<bool> entry_taken(entries.size());
  std::vector<bool> mutant_taken(mutants.size());
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (const auto& [quality, priority, entry, mutant] : matches) {
    if (entry_taken[entry] || mutant_taken[mutant]) continue;
    entry_taken[entry] = true;
    mutant_taken[mutant] = true;
    pairs.emplace_back(entry, mutant);
  }
  return pairs;
}

}  // namespace whelk
