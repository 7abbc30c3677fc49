#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>

namespace whelk {

std::string Pack(const std::vector<std::string>& fields) {
  std::string packed;
  for (const std::string& field : fields) packed += std::to_string(field.size()) + ':' + field;
  return packed;
}

std::optional<std::vector<std::string>> Unpack(std::string_view packed) {
  std::vector<std::string> fields;
  while (!packed.empty()) {
    const std::size_t colon = packed.find(':');
    const auto size = ParseNumber<std::size_t>(packed.substr(0, colon));
    if (colon == std::string_view::npos || !size || *size >= packed.size() - colon) return {};
    fields.emplace_back(packed.substr(colon + 1, *size));
    packed.remove_prefix(colon + 1 + *size);
  }
  return fields;
}

}  // namespace whelk
