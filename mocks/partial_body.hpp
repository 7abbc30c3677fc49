// Chooses where the mocks truncate a response body for a fault that cuts or stalls it.
#pragma once

#include <cstddef>
#include <string>

namespace whelk::mocks::internal {

// Returns the start of `body`, ending within a line. For cAdvisor's text that line is the last CPU
// usage row, so that the truncation survives filtering. Otherwise it is the middle line.
inline std::string FirstPart(const std::string& body) {
  const std::size_t row = body.rfind("\ncontainer_cpu_usage_seconds_total{");
  const std::size_t row_end = row == std::string::npos ? row : body.find('\n', row + 1);
  std::size_t size = row_end == std::string::npos ? body.size() / 2 : row_end - 7;
  while (size > 0 && (body[size - 1] == '\n' || body[size] == '\n')) --size;
  return body.substr(0, size);
}

}  // namespace whelk::mocks::internal
