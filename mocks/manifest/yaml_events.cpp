// Reads YAML with yaml-cpp, and refuses the invalid input that yaml-cpp would accept.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <whelk/mocks/manifest/document_builder.hpp>
#include <whelk/support/json_depth.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

std::optional<json> PlainNumber(const std::string& text) {
  if (text.empty() || !Contains("+-.0123456789", text.substr(0, 1))) return std::nullopt;
  const std::string plain = ReplaceAll(text, "_", "");
  const bool negative = plain[0] == '-';
  const std::string_view number = std::string_view(plain).substr(negative || plain[0] == '+');
  if (number.starts_with('-')) return std::nullopt;
  std::string_view digits = number;
  int base = number.starts_with('0') ? 8 : 10;
  for (const auto& [prefix, radix] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
    if (!number.starts_with(prefix)) continue;
    base = radix;
    digits.remove_prefix(2);
  }
  std::int64_t whole = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), whole, base);
  if (error == std::errc{} && end == digits.end()) return json(negative ? -whole : whole);
  const auto real = ParseNumber<double>(number);
  if (!real || !std::isfinite(*real)) return std::nullopt;
  return json(negative ? -*real : *real);
}

json PlainScalar(const std::string& text) {
  if (text.size() <= 5) {
    if (IsOneOf(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON"})) {
      return true;
    }
    if (IsOneOf(text,
                {"false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF"})) {
      return false;
    }
  }
  std::optional<json> number = PlainNumber(text);
  return number ? *std::move(number) : json(text);
}

// yaml-cpp decodes the escapes \N and \_ to Latin-1.
std::string WithUtf8Escapes(std::string_view text) {
  std::string corrected;
  while (!text.empty()) {
    const auto character = DecodeUtf8(text);
    const std::size_t size = character ? character->size : 1;
    if (!character) corrected += '\xC2';
    corrected += text.substr(0, size);
    text.remove_prefix(size);
  }
  return corrected;
}

class YamlEvents : public YAML::EventHandler {
 public:
  explicit YamlEvents(DocumentBuilder& builder) : builder_(builder) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    // yaml-cpp reports empty documents forever at a token that cannot start a value.
    if (std::exchange(last_start_, mark.pos) == mark.pos) At(mark).Fail("unexpected character");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // A key without a colon has a null value at the key's own position.
    if (mark.pos == last_key_ && !in_flow_.empty() && !in_flow_.back()) {
      At(mark).Fail("invalid YAML: expected KEY: VALUE, with a space after the colon");
    }
    At(mark).Scalar(nullptr, anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { At(mark).Alias(anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    if (At(mark).ExpectsKey() && anchor == 0) {
      last_key_ = mark.pos;
      return builder_.Key(text, text == "<<" && (tag == "?" || tag.ends_with(":merge")));
    }
    if (tag.ends_with(":binary")) builder_.Fail("!!binary is not supported; write the text itself");
    if (tag.ends_with(":null")) return builder_.Scalar(nullptr, anchor);
    const bool typed =
        tag == "?" || tag.ends_with(":int") || tag.ends_with(":float") || tag.ends_with(":bool");
    builder_.Scalar(typed ? PlainScalar(text) : json(WithUtf8Escapes(text)), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    At(mark).Open(json::array(), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    in_flow_.push_back(style == YAML::EmitterStyle::Flow);
    At(mark).Open(json::object(), anchor);
  }
  void OnSequenceEnd() override { builder_.Close(); }
  void OnMapEnd() override {
    in_flow_.pop_back();
    builder_.Close();
  }

  DocumentBuilder& At(const YAML::Mark& mark) {
    if (!mark.is_null()) builder_.SetLine(static_cast<std::size_t>(mark.line) + 1);
    return builder_;
  }

 private:
  DocumentBuilder& builder_;
  int last_start_ = -1;
  int last_key_ = -1;
  // For each open mapping, whether it is written with braces.
  std::vector<bool> in_flow_;
};

std::string_view AdviceFor(const YAML::Exception& error, const std::string& text) {
  const std::vector<std::string> lines = Lines(text);
  const auto at = static_cast<std::size_t>(error.mark.line);
  const std::string line = at < lines.size() ? lines[at] : "";
  // Text that is not YAML at all is often noticed only on the next line.
  const std::string pair = (at > 0 && at < lines.size() ? lines[at - 1] : "") + "\n" + line;
  if (Contains(line.substr(0, line.find_first_not_of(" \t")), "\t"))
    return "; indent with spaces, not tabs";
  if (Contains(pair, "\u00a0")) return "; replace the non-breaking space with a plain one";
  if (line.starts_with("```")) return "; remove the Markdown fence";
  if (Trim(pair).starts_with("//") || Trim(text).starts_with("//"))
    return "; a comment starts with #, not //";
  if (error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN)
    return "; quote text that has a character such as @, ` or ?";
  if (error.msg == YAML::ErrorMsg::MAP_VALUE)
    return "; check the indentation, and quote text that has a colon";
  const bool unfinished =
      IsOneOf(error.msg, {YAML::ErrorMsg::END_OF_MAP, YAML::ErrorMsg::END_OF_SEQ});
  return unfinished ? "; check the indentation and the quotes" : "";
}

}  // namespace

void ReadYaml(const std::string& text, Documents& documents) {
  // yaml-cpp keeps every token until the brackets close. The margin is for brackets in plain text.
  if (JsonDepth(text) > 100'000) {
    throw Error(fmt::format("{}: values are nested deeper than the limit of {} levels",
                            documents.file, kDeepestManifest));
  }
  DocumentBuilder builder(documents);
  YamlEvents events(builder);
  // yaml-cpp lets the end of the file close a quote, but not the start of a document.
  std::istringstream stream(text + (text.ends_with('\n') ? "---\n" : "\n---\n"));
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
    }
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::DOC_IN_SCALAR) {
      builder.Fail("invalid YAML: a quote that opens on or after this line is never closed");
    }
    // An open bracket is noticed only where the next key or document starts.
    const bool open =
        IsOneOf(error.msg, {YAML::ErrorMsg::END_OF_MAP_FLOW, YAML::ErrorMsg::END_OF_SEQ_FLOW});
    if (open) builder.Fail("invalid YAML: a comma or a closing bracket is missing");
    events.At(error.mark)
        .Fail(fmt::format("invalid YAML: {}{}", error.msg, AdviceFor(error, text)));
  }
}

}  // namespace whelk::mocks::internal
