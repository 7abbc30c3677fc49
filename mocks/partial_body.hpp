// Where the mocks break off a body that is cut or stalls.
#pragma once

#include <cstddef>
#include <string>

namespace whelk::mocks::internal {

// The start of `body`, ending within a line: the last CPU usage row of cAdvisor's text, so that a
// filter sees the break too, or else the line at the middle.
inline std::string FirstPart(const std::string& body) {
  const std::size_t row = body.rfind("\ncontainer_cpu_usage_seconds_total{");
  const std::size_t row_end = row == std::string::npos ? row : body.find('\n', row + 1);
  std::size_t size = row_end == std::string::npos ? body.size() / 2 : row_end - 7;
  while (size > 0 && (body[size - 1] == '\n' || body[size] == '\n')) --size;
  return body.substr(0, size);
}

}  // namespace whelk::mocks::internal
