// kubectl's line for a response that is a failure. One for what is not modelled is thrown instead.
#pragma once

#include <string>
#include <string_view>

#include <whelk/mocks/api/api_server.hpp>

namespace whelk::mocks::internal {

// `action` is such as "get pods NAME", and is empty for --raw.
std::string Refusal(const Response& response, std::string_view action);

// For a request that lists.
std::string ListRefusal(const Request& request, const Response& response);

}  // namespace whelk::mocks::internal
