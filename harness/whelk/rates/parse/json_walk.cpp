#include <array>
#include <iterator>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/rates/parse/json_walk.hpp>
#include <whelk/rates/parse/notes.hpp>

namespace whelk::rates {
namespace {

// Presents an Input's bytes to the JSON parser. An iterator with a null `input` marks the end.
struct ByteIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  Input* input = nullptr;

  char operator*() const { return input->Peek(); }
  ByteIterator& operator++() {
    input->Advance();
    return *this;
  }
  bool operator==(const ByteIterator& other) const { return AtEnd() == other.AtEnd(); }
  bool AtEnd() const { return input == nullptr || input->AtEnd(); }
};

class PathTracker final : public nlohmann::json_sax<nlohmann::json> {
 public:
  PathTracker(const Input& input, JsonVisitor& visitor) : input_(input), visitor_(visitor) {}

  bool null() override { return true; }
  bool binary(binary_t& /*bytes*/) override { return true; }
  bool boolean(bool /*value*/) override { return Visit({Type::kBoolean}); }
  bool string(string_t& text) override { return Visit({Type::kString, text}); }
  bool number_integer(number_integer_t n) override { return Number(std::to_string(n)); }
  bool number_unsigned(number_unsigned_t n) override { return Number(std::to_string(n)); }
  bool number_float(number_float_t /*n*/, const string_t& text) override { return Number(text); }

  bool start_object(std::size_t /*size*/) override { return Open(Type::kObject, ""); }
  bool start_array(std::size_t /*size*/) override { return Open(Type::kArray, "[]"); }

  bool key(string_t& name) override {
    path_.resize(starts_.back());
    if (starts_.size() > 1) path_ += '.';
    path_ += name;
    return true;
  }

  bool end_array() override {
    path_.resize(starts_.back());
    starts_.pop_back();
    return true;
  }

  bool end_object() override {
    end_array();
    visitor_.EndObject(path_);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    std::string_view cause = error.what();
    if (const auto at = cause.find(" - "); at != std::string_view::npos)
      cause.remove_prefix(at + 3);
    throw input_.ErrorAtLine(fmt::format(
        "this is not one whole JSON document ({}); capture it again", QuotedInput(cause)));
  }

 private:
  using Type = JsonValue::Type;

  bool Visit(const JsonValue& value) {
    visitor_.Visit(path_, value);
    return true;
  }

  bool Number(std::string_view text) { return Visit({Type::kNumber, text}); }

  bool Open(Type type, std::string_view suffix) {
    constexpr std::size_t kMaxDepth = 100;
    if (starts_.size() == kMaxDepth)
      throw input_.ErrorAtLine("the JSON is nested more than 100 deep");
    Visit({type});
    starts_.push_back(path_.size());
    path_ += suffix;
    return true;
  }

  const Input& input_;
  JsonVisitor& visitor_;
  std::string path_;
  // The length of the path of each open object or array.
  std::vector<std::size_t> starts_;
};

}  // namespace

void WalkJson(Input& input, JsonVisitor& visitor) {
  PathTracker tracker(input, visitor);
  nlohmann::json::sax_parse(ByteIterator{&input}, ByteIterator{}, &tracker);
  // The parser treats a NUL byte as the end of the input.
  if (!input.AtEnd()) throw input.ErrorAtLine("there is more after the JSON document");
}

bool ConsumePrefix(std::string_view& path, std::string_view prefix) {
  if (!path.starts_with(prefix)) return false;
  path.remove_prefix(prefix.size());
  return true;
}

std::string_view RequireType(JsonValue::Type type, std::string_view path, const JsonValue& value,
                             const Input& input) {
  if (value.type == type) return value.text;
  constexpr std::array kNames{"an object", "an array", "a string", "a number", "true or false"};
  throw input.ErrorAtLine(fmt::format(
      "expected {} as {}", kNames.at(static_cast<std::size_t>(type)), QuotedInput(path)));
}

}  // namespace whelk::rates
