// Strict reading of TOML: every complaint is an Error that starts with FILE:LINE.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/support/error.hpp>

namespace whelk {

// Each getter gives nothing for a key that is absent, and throws for one of another type.
class TomlTable {
 public:
  // The top table of a file, which may have CRLF line ends and a byte-order mark.
  static TomlTable Read(const std::filesystem::path& file);

  // Throws for any other key, suggesting the nearest of these.
  void AllowOnly(const std::vector<std::string>& keys) const;
  void Require(const std::vector<std::string>& keys) const;

  std::optional<std::string> String(std::string_view key) const;
  std::optional<std::vector<std::string>> Strings(std::string_view key) const;
  std::optional<double> Number(std::string_view key) const;
  std::optional<TomlTable> Table(std::string_view key) const;
  std::vector<TomlTable> Tables(std::string_view key) const;

  // FILE:LINE of the key, or of the table if it lacks the key.
  std::string Where(std::string_view key = {}) const;

  // An Error that reads "FILE:LINE: `key` `complaint`".
  Error KeyError(std::string_view key, std::string_view complaint) const;

 private:
  struct Node;
  explicit TomlTable(Node node);

  std::shared_ptr<const Node> node_;
};

}  // namespace whelk
