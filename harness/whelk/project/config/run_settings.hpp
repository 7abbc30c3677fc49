// The [run] table of whelk.toml, which gives `whelk run` its defaults.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <whelk/config/project.hpp>

namespace whelk {

struct RunSettings {
  // The directory of whelk.toml. It is empty if there are no settings.
  std::filesystem::path root{};
  Patterns tests{};
  std::optional<std::size_t> jobs{};
  std::vector<std::string> shells{};
  // Absolute, or empty.
  std::filesystem::path prelude{};
  std::string on_failure{};
  bool recursive = false;
  bool nounset = false;
  bool virtual_time = false;
  bool strict = false;
  bool live = false;
  bool keep_processes = false;

  // Reads the nearest whelk.toml. Its other tables are not checked, so that a mistake in one of
  // them does not stop the tests.
  static RunSettings Current();
};

}  // namespace whelk
