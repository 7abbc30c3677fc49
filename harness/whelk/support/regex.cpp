#include <array>

#include <whelk/support/error.hpp>
#include <whelk/support/regex.hpp>

namespace whelk {

Regex::Regex(const std::string& pattern) {
  const int code = ::regcomp(&compiled_, pattern.c_str(), REG_EXTENDED | REG_NOSUB | REG_NEWLINE);
  if (code == 0) return;
  std::array<char, 128> why{};
  ::regerror(code, &compiled_, why.data(), why.size());
  throw Error("'" + pattern + "' is not a valid regular expression: " + why.data());
}

}  // namespace whelk
