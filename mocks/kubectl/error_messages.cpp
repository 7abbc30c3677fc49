#include <map>

#include <fmt/format.h>

#include <whelk/mocks/api/api_route.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/mocks/kubectl/error_messages.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/process/command.hpp>

namespace whelk::mocks::internal {
namespace {

// An error response, as client-go interprets it.
struct ServerError {
  std::string reason{};
  std::string message{};

  std::string Line() const {
    return fmt::format("Error from server{}: {}", reason.empty() ? "" : " (" + reason + ")",
                       message);
  }
};

// If the body is not a Status, client-go uses a standard message and appends the action.
ServerError ServerErrorIn(const Response& response, std::string_view action) {
  if (response.body.starts_with('{')) {
    const Document status = Document::Parse(response.body);
    if (response.code == kNotImplemented) throw NotModelled(status.Text("message"));
    return {status.Text("reason"), status.Text("message")};
  }
  const std::map<int, ServerError> stock = {
      {404, {"NotFound", "the server could not find the requested resource"}},
      {500,
       {"InternalError",
        fmt::format(R"(an error on the server ("{}") has prevented the request from succeeding)",
                    response.body)}},
      {503, {"ServiceUnavailable", "the server is currently unable to handle the request"}},
  };
  ServerError error = stock.at(response.code);
  if (!action.empty()) error.message += fmt::format(" ({})", action);
  return error;
}

}  // namespace

std::string ErrorLine(const Response& response, std::string_view action) {
  return ServerErrorIn(response, action).Line();
}

std::string ListErrorLine(const Request& request, const Response& response) {
  const Route route = RouteOf(request);
  const std::string resource =
      fmt::format("{}/{}, Resource={}", route.group, route.version, route.resource);
  ServerError error = ServerErrorIn(response, "get " + QualifiedResource(route));
  if (response.code != 400 && response.code != 404) return error.Line();
  const std::string labels = Lookup(request.query, "labelSelector");
  const std::string fields = Lookup(request.query, "fieldSelector");
  error.message = (labels + fields).empty()
                      ? fmt::format(R"(Unable to list "{}": {})", resource, error.message)
                      : fmt::format(R"(Unable to find "{}" that match label selector {}, )"
                                    "field selector {}: {}",
                                    resource, GoQuoted(labels), GoQuoted(fields), error.message);
  return error.Line();
}

}  // namespace whelk::mocks::internal
