// The mutation operators for comparisons in `[`, `test`, `[[ ]]` and arithmetic.
#include <array>
#include <span>
#include <vector>

#include <whelk/syntax/operators/operators.hpp>

namespace whelk::operators {
namespace {

struct Swap {
  std::string_view operator_name;
  std::string_view from;
  std::string_view to;
};

constexpr auto kBinarySwaps = std::to_array<Swap>({
    {"shift-boundary", "-lt", "-le"},
    {"shift-boundary", "-le", "-lt"},
    {"shift-boundary", "-gt", "-ge"},
    {"shift-boundary", "-ge", "-gt"},
    {"negate-condition", "-eq", "-ne"},
    {"negate-condition", "-ne", "-eq"},
    {"negate-condition", "=", "!="},
    {"negate-condition", "==", "!="},
    {"negate-condition", "!=", "="},
    {"swap-file-test", "-nt", "-ot"},
    {"swap-file-test", "-ot", "-nt"},
    {"swap-and-or", "-a", "-o"},
    {"swap-and-or", "-o", "-a"},
    {"swap-and-or", "&&", "||"},
    {"swap-and-or", "||", "&&"},
});

// -r and -w do not become -e, because a test that runs as root could not detect that change.
constexpr auto kUnarySwaps = std::to_array<Swap>({
    {"swap-empty-test", "-z", "-n"},
    {"swap-empty-test", "-n", "-z"},
    {"swap-file-test", "-e", "-d"},
    {"swap-file-test", "-f", "-d"},
    {"swap-file-test", "-d", "-f"},
    {"swap-file-test", "-s", "-e"},
    {"swap-file-test", "-x", "-e"},
    {"swap-file-test", "-r", "-x"},
    {"swap-file-test", "-w", "-x"},
    {"swap-file-test", "-L", "-e"},
    {"swap-file-test", "-h", "-e"},
    {"swap-file-test", "-p", "-f"},
    {"swap-file-test", "-S", "-f"},
    {"swap-file-test", "-b", "-f"},
    {"swap-file-test", "-c", "-f"},
});

constexpr auto kArithmeticSwaps = std::to_array<Swap>({
    {"shift-boundary", "<", "<="},
    {"shift-boundary", "<=", "<"},
    {"shift-boundary", ">", ">="},
    {"shift-boundary", ">=", ">"},
    {"negate-condition", "==", "!="},
    {"negate-condition", "!=", "=="},
    {"swap-and-or", "&&", "||"},
    {"swap-and-or", "||", "&&"},
});

void ProposeSwap(std::span<const Swap> swaps, const Site& site, std::string_view sign,
                 ChangeList& list) {
  const auto swap = std::ranges::find(swaps, sign, &Swap::from);
  if (swap == swaps.end()) return;
  Proposal proposal{swap->operator_name, sign, std::string(swap->to)};
  if (swap->operator_name == "shift-boundary") proposal.trigger = When(site, Event::kOperandsEqual);
  list.Replace(site, std::move(proposal));
}

// An argument of `[` or `test` that is an operator, with its operands.
struct TestOperator {
  Site word;
  const SyntaxNode* left = nullptr;
  const SyntaxNode* right = nullptr;
};

// Parses from the left as `test` does, so the `-n` in `[ "$1" = -n ]` is not taken for an operator.
std::vector<TestOperator> TestOperators(const Site& command) {
  const std::string_view name = CommandName(command);
  if (!command.Is("CallExpr") || !IsOneOf(name, {"[", "test"})) return {};
  const std::vector<Site> words = command.Children("Args");
  const std::size_t end = words.size() - (name == "[" ? 1 : 0);
  std::vector<TestOperator> found;
  for (std::size_t at = 1; at + 1 < end; ++at) {
    const std::string_view word = words[at].Literal();
    const std::string_view next = words[at + 1].Literal();
    if (at + 2 < end &&
        (ComparesNumbers(next) || IsOneOf(next, {"=", "==", "!=", "-nt", "-ot", "-ef"}))) {
      found.push_back({words[at + 1], words[at].node, words[at + 2].node});
      at += 2;
    } else if (at > 1 && IsOneOf(word, {"-a", "-o"}) && words[at - 1].Literal() != "!") {
      found.push_back({words[at], words[at - 1].node, nullptr});
    } else if (word.size() == 2 && word.starts_with('-')) {
      found.push_back({words[at], nullptr, words[at + 1].node});
      ++at;
    }
  }
  return found;
}

}  // namespace

void ChangeComparisons(const Site& site, ChangeList& list) {
  if (site.Is("BinaryTest")) ProposeSwap(kBinarySwaps, site, site.Operator(), list);
  if (site.Is("UnaryTest")) ProposeSwap(kUnarySwaps, site, site.Operator(), list);
  if (site.Is("BinaryArithm")) ProposeSwap(kArithmeticSwaps, site, site.Operator(), list);
  if (!site.Is("CallExpr")) return;
  for (const TestOperator& each : TestOperators(site)) {
    ProposeSwap(each.left != nullptr ? kBinarySwaps : kUnarySwaps, each.word, each.word.Literal(),
                list);
  }
}

Comparison ComparisonOf(const Site& word) {
  if (!word.In("Args")) return {word.parent->Operator(), word.In("Y")};
  for (const TestOperator& each : TestOperators(*word.parent)) {
    if (each.left == word.node || each.right == word.node) {
      return {each.word.Literal(), each.right == word.node};
    }
  }
  return {};
}

bool IsEqualityTest(const Site& statement) {
  const auto command = statement.Child("Cmd");
  if (!command) return false;
  std::string_view sign;
  if (command->Is("TestClause") || command->Is("ArithmCmd")) {
    const auto expression = command->Child("X");
    if (expression && !IsArithmeticAssignment(*expression)) sign = expression->Operator();
  } else if (const auto signs = TestOperators(*command); signs.size() == 1) {
    sign = signs.front().word.Literal();
  }
  return IsOneOf(sign, {"=", "==", "!=", "-eq", "-ne"});
}

}  // namespace whelk::operators
