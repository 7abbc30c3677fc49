#include <algorithm>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <whelk/config/toml_table.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::size_t kLargestToml = std::size_t{16} << 20;

// toml++ limits the nesting of values, but a very long dotted key would overflow its stack.
void RefuseLongChainsOfKeys(std::string_view text, const std::filesystem::path& file) {
  constexpr std::size_t kMostDots = 1000;
  std::size_t line = 1;
  std::size_t dots = 0;
  for (const char byte : text) {
    if (byte == '\n') {
      ++line;
      dots = 0;
    } else if (byte == '.' && ++dots > kMostDots) {
      throw Error(
          fmt::format("{}:{}: the limit is {} dots on a line", file.string(), line, kMostDots));
    }
  }
}

}  // namespace

struct TomlTable::Node {
  std::string file;
  std::shared_ptr<const toml::table> document;
  const toml::table* table;
};

TomlTable::TomlTable(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

TomlTable TomlTable::Read(const std::filesystem::path& file) {
  const std::string bytes = ReadFile(file, kLargestToml);
  if (IsUtf16(bytes)) {
    throw Error(fmt::format("{}:1: the file is UTF-16; save it as UTF-8", file.string()));
  }
  RefuseLongChainsOfKeys(bytes, file);
  try {
    const auto document = std::make_shared<const toml::table>(
        toml::parse(ReplaceAll(WithoutBom(bytes), "\r\n", "\n")));
    return TomlTable({file, document, document.get()});
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: not valid TOML: {}", file.string(), error.source().begin.line,
                            error.description()));
  }
}

void TomlTable::AllowOnly(const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : *node_->table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    const auto nearest = Nearest(key.str(), keys);
    throw Error(fmt::format("{}: unknown key `{}`; {}", Where(key.str()), key.str(),
                            nearest ? fmt::format("did you mean `{}`?", *nearest)
                                    : "the keys here are: " + Join(keys, ", ")));
  }
}

void TomlTable::Require(const std::vector<std::string>& keys) const {
  for (const std::string& key : keys) {
    if (node_->table->contains(key)) continue;
    throw Error(fmt::format("{}: missing key `{}`; the required keys are: {}", Where(), key,
                            Join(keys, ", ")));
  }
}

std::optional<std::string> TomlTable::String(std::string_view key) const {
  const toml::node* value = node_->table->get(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) throw KeyError(key, "must be a string");
  return value->as_string()->get();
}

std::optional<std::vector<std::string>> TomlTable::Strings(std::string_view key) const {
  const toml::node* value = node_->table->get(key);
  if (value == nullptr) return std::nullopt;
  const toml::array* list = value->as_array();
  if (list == nullptr || !(list->empty() || list->is_homogeneous(toml::node_type::string))) {
    throw KeyError(key, R"(must be a list of strings, such as ["one", "two"])");
  }
  std::vector<std::string> strings;
  for (const toml::node& item : *list) strings.push_back(item.as_string()->get());
  return strings;
}

std::optional<double> TomlTable::Number(std::string_view key) const {
  const toml::node* value = node_->table->get(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number()) throw KeyError(key, "must be a number");
  return value->is_integer() ? static_cast<double>(value->as_integer()->get())
                             : value->as_floating_point()->get();
}

std::optional<bool> TomlTable::Boolean(std::string_view key) const {
  const toml::node* value = node_->table->get(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_boolean()) throw KeyError(key, "must be true or false, without quotes");
  return value->as_boolean()->get();
}

std::optional<TomlTable> TomlTable::Table(std::string_view key) const {
  const toml::node* value = node_->table->get(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_table()) throw KeyError(key, fmt::format("must be a table, headed [{}]", key));
  return TomlTable({node_->file, node_->document, value->as_table()});
}

std::vector<TomlTable> TomlTable::Tables(std::string_view key) const {
  const toml::node* value = node_->table->get(key);
  if (value == nullptr) return {};
  if (!value->is_array_of_tables()) {
    throw KeyError(key, fmt::format("must be a list of tables, each headed [[{}]]", key));
  }
  std::vector<TomlTable> tables;
  for (const toml::node& item : *value->as_array()) {
    tables.push_back(TomlTable({node_->file, node_->document, item.as_table()}));
  }
  return tables;
}

std::string TomlTable::Where(std::string_view key) const {
  const auto entry = node_->table->find(key);
  const toml::source_region& place =
      entry == node_->table->end() ? node_->table->source() : entry->first.source();
  return fmt::format("{}:{}", node_->file, std::max(place.begin.line, 1U));
}

Error TomlTable::KeyError(std::string_view key, std::string_view complaint) const {
  return Error{fmt::format("{}: `{}` {}", Where(key), key, complaint)};
}

}  // namespace whelk
