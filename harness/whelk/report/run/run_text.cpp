#include <whelk/report/run/run_text.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

std::string ReportLine(std::string_view bytes) {
  std::vector<std::string> pieces =
      Split(bytes.substr(0, bytes.find_last_not_of(" \t\r") + 1), '\x1b');
  for (std::string& piece : pieces) piece = OnOneLine(piece);
  return Join(pieces, "\x1b") + '\n';
}

std::string FlakyNote(std::size_t failures, std::size_t runs) {
  return "flaky, failed " + std::to_string(failures) + " of " + Count(runs, "run");
}

std::string NameFrom(const std::filesystem::path& base, const std::filesystem::path& file) {
  return IsWithin(file, base) ? file.lexically_relative(base) : file;
}

}  // namespace whelk
