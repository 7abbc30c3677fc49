// Reads TOML strictly. Every problem is reported as an Error that starts with FILE:LINE.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/support/error.hpp>

namespace whelk {

// Each getter returns nothing if the key is absent, and throws if the value has another type.
class TomlTable {
 public:
  // Reads the root table of a file, which may have CRLF line ends and a byte-order mark.
  static TomlTable Read(const std::filesystem::path& file);

  // Throws if the table has a key that is not in `keys`, and suggests the most similar valid key.
  void AllowOnly(const std::vector<std::string>& keys) const;
  void Require(const std::vector<std::string>& keys) const;

  std::optional<std::string> String(std::string_view key) const;
  std::optional<std::vector<std::string>> Strings(std::string_view key) const;
  std::optional<double> Number(std::string_view key) const;
  std::optional<bool> Boolean(std::string_view key) const;
  std::optional<TomlTable> Table(std::string_view key) const;
  std::vector<TomlTable> Tables(std::string_view key) const;

  // Returns the FILE:LINE of the key, or of the table if the key is absent.
  std::string Where(std::string_view key = {}) const;

  // Returns an Error that reads "FILE:LINE: `key` `complaint`".
  Error KeyError(std::string_view key, std::string_view complaint) const;

 private:
  struct Node;
  explicit TomlTable(Node node);

  std::shared_ptr<const Node> node_;
};

}  // namespace whelk
