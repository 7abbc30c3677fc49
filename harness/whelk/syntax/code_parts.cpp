#include <algorithm>

#include <whelk/support/text.hpp>
#include <whelk/syntax/code_parts.hpp>
#include <whelk/syntax/operators/site.hpp>
#include <whelk/syntax/syntax_tree.hpp>

namespace whelk {
namespace {

class PartSplitter {
 public:
  PartSplitter(std::string_view source, bool is_test_file)
      : source_(source), is_test_file_(is_test_file), roles_(source.size(), Role::kCode) {}

  std::vector<CodePart> Split(const SyntaxNode& tree) && {
    Visit(tree, /*inside_part=*/false);
    std::size_t done = 0;
    for (auto part = parts_.begin() + 1; part != parts_.end(); ++part) {
      Append(done, part->begin, parts_.front().code);
      Append(part->begin, part->end, part->code);
      done = std::max(done, part->end);
    }
    std::string last;
    Append(done, source_.size(), last);
    // The status of a sourced file is that of its last statement, which may be a definition.
    parts_.front().code += last.empty() ? "definition" : last;
    return std::move(parts_);
  }

 private:
  enum class Role : char { kCode, kComment, kLiteral };

  void Mark(std::size_t begin, std::size_t end, Role role) {
    for (std::size_t at = begin; at < std::min(end, roles_.size()); ++at) roles_[at] = role;
  }

  // The shebang has an effect, and so have the directives of a .bats file.
  bool HasEffect(std::string_view comment, std::size_t offset) const {
    if (offset == 0 && comment.starts_with("#!")) return true;
    return is_test_file_ &&
           (Contains(comment, "bats ") || Contains(comment, "whelk") || Contains(comment, "@test"));
  }

  void Visit(const SyntaxNode& node, bool inside_part) {
    const std::string_view rest = source_.substr(std::min(node.begin, source_.size()));
    if (node.field == "Hdoc" || IsOneOf(node.type, {"SglQuoted", "DblQuoted"}) ||
        (node.type == "CmdSubst" && rest.starts_with('`'))) {
      return Mark(node.begin, node.end, Role::kLiteral);
    }
    if (operators::IsComment({source_, &node})) {
      const std::string_view comment = rest.substr(0, rest.find('\n'));
      if (!comment.starts_with('#') || HasEffect(comment, node.begin)) return;
      return Mark(node.begin, node.begin + comment.size(), Role::kComment);
    }
    const bool is_part = !inside_part && IsOneOf(node.type, {"FuncDecl", "TestDecl"});
    if (is_part) {
      const auto name = std::ranges::find(node.children, "Name", &SyntaxNode::field);
      const bool named = name != node.children.end();
      parts_.push_back({named ? CodePart::Kind::kFunction : CodePart::Kind::kTest,
                        named ? name->value : "", node.begin, node.end});
    }
    for (const SyntaxNode& child : node.children) Visit(child, inside_part || is_part);
  }

  void Append(std::size_t begin, std::size_t end, std::string& code) const {
    while (begin < end) {
      const std::size_t line_end = std::min(source_.find('\n', begin), end);
      std::size_t code_end = begin;
      while (code_end < line_end && roles_[code_end] != Role::kComment) ++code_end;
      std::string_view line = source_.substr(begin, code_end - begin);
      if (code_end < line_end) line = line.substr(0, line.find_last_not_of(" \t") + 1);
      // An empty line ends a command that a backslash has continued.
      if (!Trim(line).empty() || roles_[begin] == Role::kLiteral || code.ends_with("\\\n")) {
        code.append(line) += '\n';
      }
      begin = line_end + 1;
    }
  }

  std::string_view source_;
  bool is_test_file_;
  std::vector<Role> roles_;
  std::vector<CodePart> parts_{1};
};

}  // namespace

std::vector<CodePart> SplitIntoParts(std::string_view source, const std::filesystem::path& file) {
  return PartSplitter(source, file.extension() == ".bats").Split(*ParseShell(source, file));
}

}  // namespace whelk
