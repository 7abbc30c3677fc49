#include <algorithm>
#include <iterator>
#include <map>

#include <nlohmann/json.hpp>

#include <whelk/syntax/tree_builder.hpp>

namespace whelk {
namespace {

class TreeBuilder : public nlohmann::json::json_sax_t {
 public:
  explicit TreeBuilder(std::size_t base) : base_(base) {}

  bool start_object(std::size_t /*size*/) override {
    objects_.emplace_back();
    return Descend();
  }
  bool start_array(std::size_t /*size*/) override { return !objects_.empty() && Descend(); }
  bool end_array() override {
    --depth_;
    return true;
  }

  bool key(std::string& name) override {
    objects_.back().key = name;
    return true;
  }

  bool string(std::string& text) override {
    if (IsAt("Type")) objects_.back().node.type = text;
    if (IsAt("Value")) objects_.back().node.value = text;
    return true;
  }

  bool boolean(bool value) override {
    if (IsAt("Negated")) objects_.back().node.negated = value;
    return true;
  }

  bool number_unsigned(number_unsigned_t number) override {
    if (IsAt("Offset")) objects_.back().offset = number;
    return true;
  }

  bool end_object() override {
    --depth_;
    Object object = std::move(objects_.back());
    objects_.pop_back();
    if (objects_.empty()) {
      built.tree = ToNode(std::move(object), "");
      return true;
    }
    Object& parent = objects_.back();
    const std::size_t offset = base_ + object.offset;
    if (parent.key == "Pos") {
      parent.begin = offset;
    } else if (parent.key == "End") {
      parent.end = offset;
    } else if (parent.key == "OpPos") {
      parent.node.operator_begin = offset;
    } else if (object.begin && object.end) {
      parent.children[parent.key].push_back(ToNode(std::move(object), parent.key));
    } else if (!object.children.empty()) {
      // The parts of a group that has no position, as in ${a/b/c}, belong to the enclosing node.
      MoveChildren(object, parent.children[parent.key]);
    }
    return true;
  }

  bool null() override { return true; }
  bool number_integer(number_integer_t /*number*/) override { return true; }
  bool number_float(number_float_t /*number*/, const std::string& /*text*/) override {
    return true;
  }
  bool binary(binary_t& /*bytes*/) override { return true; }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    built.tree.reset();
    return false;
  }

  BuiltTree built;

 private:
  // A JSON object that is still being read.
  struct Object {
    std::string key{};
    SyntaxNode node{};
    std::size_t offset = 0;
    std::optional<std::size_t> begin{};
    std::optional<std::size_t> end{};
    // Ordering by field decides between children that start together, and so affects mutant ids.
    std::map<std::string, std::vector<SyntaxNode>> children{};
  };

  static void MoveChildren(Object& from, std::vector<SyntaxNode>& to) {
    for (auto& [field, nodes] : from.children) std::ranges::move(nodes, std::back_inserter(to));
  }

  static SyntaxNode ToNode(Object object, const std::string& field) {
    SyntaxNode node = std::move(object.node);
    node.field = field;
    if (object.begin && object.end) {
      node.begin = *object.begin;
      node.end = *object.end;
    }
    MoveChildren(object, node.children);
    node.children.shrink_to_fit();
    std::ranges::sort(node.children, {}, &SyntaxNode::begin);
    return node;
  }

  bool IsAt(std::string_view name) const {
    return !objects_.empty() && objects_.back().key == name;
  }

  bool Descend() {
    built.too_deep = ++depth_ > kMaxTreeDepth;
    return !built.too_deep;
  }

  std::size_t base_;
  std::size_t depth_ = 0;
  std::vector<Object> objects_;
};

}  // namespace

BuiltTree BuildTree(std::istream& json, std::size_t base) {
  TreeBuilder builder(base);
  nlohmann::json::sax_parse(json, &builder);
  return std::move(builder.built);
}

}  // namespace whelk
