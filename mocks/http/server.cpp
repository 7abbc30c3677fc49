#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <whelk/mocks/api/api_route.hpp>
#include <whelk/mocks/api/discovery.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/http/server.hpp>
#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/mocks/partial_body.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {
namespace {

using internal::HttpRequest;
using internal::HttpResponse;

HttpResponse OverHttp(internal::Response answer) {
  const bool is_json = answer.body.starts_with('{') || answer.stays_open;
  if (answer.content_type.empty())
    answer.content_type = is_json ? "application/json" : "text/plain";
  return {answer.code, std::move(answer.content_type), std::move(answer.body),
          answer.warning.empty() ? "" : "299 - " + internal::GoQuoted(answer.warning)};
}

}  // namespace

HttpServer::HttpServer(const Cluster& cluster, HttpServerOptions options)
    : cluster_(cluster),
      options_(std::move(options)),
      listener_(options_.fault == KubectlFault::kRefused
                    ? internal::LoopbackListener::Handler()
                    : [this](const HttpRequest& asked) { return Answer(asked); }) {}

HttpResponse HttpServer::Answer(const HttpRequest& asked) {
  const std::scoped_lock lock(mutex_);
  record_.any_request = true;
  HttpResponse response;
  try {
    if (asked.method != "GET" || !asked.target.starts_with('/'))
      throw Error("the request " + asked.method + ' ' + asked.target);
    response = Handle(asked);
  } catch (const std::exception& error) {
    response = OverHttp(internal::Failure(internal::kNotImplemented, "", error.what()));
  }
  if (response.status == internal::kNotImplemented && !record_.not_modelled)
    record_.not_modelled = internal::Document::Parse(response.body).Text("message");
  return response;
}

HttpResponse HttpServer::Handle(const HttpRequest& asked) {
  using enum KubectlFault;
  internal::Request request = internal::ParseTarget(asked.target);
  request.accept = asked.accept;
  // Wrapper scripts request /version to choose a kubectl, so faults do not apply to it.
  const bool faulty = Contains(request.path, options_.where) && request.path != "/version";
  const KubectlFault fault = faulty ? options_.fault : kNone;
  if (fault == kClosed) return {.status = 0};
  if (fault == kSilent || (fault == kKubeletSilent && internal::HasKubelet(request)))
    return {.status = 0, .stays_open = true};
  const auto discovery = internal::ServeDiscovery(cluster_, request);
  if (discovery && fault != kUnauthorized) return OverHttp(*discovery);

  internal::Response answer = internal::ServeWithFault(cluster_, request, fault, options_.clock());
  if (fault == kWarning) answer.warning = internal::kWarningText;
  const bool endless = answer.stays_open;
  record_.endless = record_.endless || endless;
  HttpResponse response = OverHttp(std::move(answer));
  if (response.status != 200 || (fault != kCut && fault != kStall)) {
    response.stays_open = endless && !options_.ends_streams;
    response.missing = response.stays_open ? 1 : 0;
    return response;
  }

  const std::size_t whole = response.body.size();
  response.body = internal::FirstPart(response.body);
  response.stays_open = fault == kStall;
  // A real server ends a log response normally when the kubelet drops the connection.
  if (fault == kStall || !request.path.ends_with("/log"))
    response.missing = std::max<std::size_t>(whole - response.body.size(), 1);
  return response;
}

std::string HttpServer::Kubeconfig() const {
  return fmt::format(R"(apiVersion: v1
kind: Config
clusters: [{{name: model, cluster: {{server: "http://{}"}}}}]
contexts: [{{name: model, context: {{cluster: model}}}}]
current-context: model
)",
                     address());
}

HttpServer::Record HttpServer::record() const {
  const std::scoped_lock lock(mutex_);
  return record_;
}

}  // namespace whelk::mocks
