#include <fmt/format.h>

#include <whelk/bats/exec/selected_file.hpp>
#include <whelk/support/files.hpp>

namespace whelk::bats {

Environment PrepareSource(const SelectedFile& selected, const std::filesystem::path& stem,
                          const std::string& code) {
  constexpr std::size_t kLongestName = 200;  // A file name is limited to 255 bytes.
  const std::string name = selected.file->path().filename().native().substr(0, kLongestName);
  const std::string source = fmt::format("{}-{}.src", stem.string(), name);
  WriteFile(source, code);
  Environment variables{{"BATS_TEST_FILENAME", selected.file->path()},
                        {"BATS_TEST_FILE_NUMBER", std::to_string(selected.number)},
                        {"BATS_TEST_SOURCE", source},
                        {"BATS_OUT", stem.string() + ".out"}};
  variables.insert(selected.variables.begin(), selected.variables.end());
  return variables;
}

std::string SelectedFile::Stem() const {
  return title_suffix.empty() ? std::to_string(number) : fmt::format("{}-{}", number, shell->name);
}

}  // namespace whelk::bats
