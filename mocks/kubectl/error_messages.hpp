// Formats a failed API response as kubectl's error line. The functions throw NotModelled for a
// response that says that the request is not modelled.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mocks/api/api_server.hpp>

namespace whelk::mocks::internal {

// `action` is text such as "get pods NAME", and is empty for --raw.
std::string ErrorLine(const Response& response, std::string_view action);

// Returns the error line for a request that lists objects.
std::string ListErrorLine(const Request& request, const Response& response);

}  // namespace whelk::mocks::internal
