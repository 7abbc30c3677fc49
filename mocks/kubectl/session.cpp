#include <algorithm>
#include <ctime>
#include <utility>

#include <fmt/chrono.h>

#include <whelk/mocks/api/api_route.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/error_messages.hpp>
#include <whelk/mocks/kubectl/session.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/mocks/partial_body.hpp>
#include <whelk/sandbox/stubs/caller_path.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using enum KubectlFault;

constexpr std::string_view kNoCredentials =
    "the server has asked for the client to provide credentials";
constexpr std::string_view kNoHeaders =
    "net/http: request canceled (Client.Timeout exceeded while awaiting headers)";
// If its connection closes, a request that does not stream is retried each second for this long.
constexpr std::chrono::seconds kRetrying(10);

std::optional<Duration> ParseRequestTimeout(std::string_view text) {
  if (const auto seconds = ParseNumber<int>(text)) return std::chrono::seconds(*seconds);
  return ParseGoDuration(text);
}

// Returns the connection error, if the fault makes every request fail.
std::optional<std::string> ConnectionProblem(KubectlFault fault) {
  if (fault == kRefused)
    return fmt::format("dial tcp {}: connect: connection refused", kServerAddress);
  if (fault == kUnauthorized) return std::string(kNoCredentials);
  if (fault == kClosed) return "EOF";
  if (fault == kSilent) return std::string(kNoHeaders);
  return std::nullopt;
}

std::string ConnectionMessage(KubectlFault fault, std::string_view problem) {
  if (fault == kUnauthorized) {
    return fmt::format("error: You must be logged in to the server ({})", problem);
  }
  if (fault != kRefused) return fmt::format("Unable to connect to the server: {}", problem);
  return fmt::format(
      "The connection to the server {} was refused - did you specify the right host or port?",
      kServerAddress);
}

}  // namespace

Session::Session(const Cluster& cluster, KubectlFault fault, const Call& call, Flags flags,
                 Reply& reply)
    : cluster_(cluster), fault_(fault), call_(call), flags_(std::move(flags)), reply_(reply) {
  const std::string config = flags_.Text("kubeconfig");
  std::error_code unreadable;
  if (!config.empty() && !exists(CallerPath(call, config), unreadable)) {
    throw Error(fmt::format("stat {}: no such file or directory", config));
  }
  if (const std::string text = flags_.Text("request-timeout"); !text.empty()) {
    const auto timeout = ParseRequestTimeout(text);
    if (!timeout) {
      throw Error(
          "Invalid timeout value. Timeout must be a single integer in seconds, or an integer "
          "followed by a corresponding time unit (e.g. 1s | 2m | 3h)");
    }
    timeout_ = *timeout;
  }
}

void Session::Discover(int attempts) {
  const auto problem = ConnectionProblem(fault_);
  if (!problem) return;
  const bool bounded = timeout_ > Duration::zero();
  std::string cause = *problem;
  std::string message = ConnectionMessage(fault_, cause);
  const bool gives_up = fault_ == kClosed && bounded && timeout_ <= kRetrying;
  if (gives_up) {
    cause =
        "client rate limiter Wait returned an error: context deadline exceeded - error from a "
        "previous attempt: EOF";
    message = "error: " + cause;
  } else if (fault_ != kUnauthorized) {
    cause = fmt::format(R"(Get \"https://{}/api?timeout={}\": {})", kServerAddress,
                        bounded ? GoDuration(timeout_) : "32s", cause);
  }
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (fault_ == kSilent || gives_up) AwaitTimeout();
    if (fault_ == kClosed && !gives_up) Wait(kRetrying);
    LogError(
        "memcache.go:265",
        fmt::format(R"("Unhandled Error" err="couldn't get current server API group list: {}")",
                    cause));
  }
  Fail(message);
}

std::vector<Document> Session::Fetch(const Request& request, bool single, std::string& errors) {
  const Response response = Send(request, Kind::kObject);
  if (response.code != 200) {
    const Route route = RouteOf(request);
    errors += single ? ErrorLine(response, "get " + QualifiedResource(route) + " " + route.name)
                     : ListErrorLine(request, response);
    errors += '\n';
    return {};
  }
  if (fault_ == kCut || fault_ == kStall) {
    if (fault_ == kStall) AwaitTimeout();
    const char* cause = fault_ == kCut ? "unexpected EOF" : "context deadline exceeded";
    LogError("request.go:1196",
             fmt::format(R"("Unexpected error when reading response body" err="{}")", cause));
    errors += fmt::format(
        "error: unexpected error when reading response body. Please retry. Original error: {}\n",
        cause);
    return {};
  }
  const Document document = Document::Parse(response.body);
  return single ? std::vector{document} : document.Find("items[*]");
}

std::vector<Document> Session::LookUpAll(const Request& request) {
  const Response response = Serve(cluster_, request, call_.time);
  if (response.code != 200) Fail(ListErrorLine(request, response));
  return Document::Parse(response.body).Find("items[*]");
}

std::optional<Document> Session::LookUp(const Request& request) {
  const Response response = Serve(cluster_, request, call_.time);
  if (response.code == 404) return std::nullopt;
  return Document::Parse(BodyOf(response));
}

bool Session::LacksNamespace() {
  return catalog().loaded && !LookUp({"/api/v1/namespaces/" + ns()});
}

void Session::StreamRaw(const Request& request) {
  const std::string body = BodyOf(Send(request, Kind::kRaw));
  const bool truncated = fault_ == kCut || fault_ == kStall;
  reply_.Out(truncated ? FirstPart(body) : body);
  if (!truncated) return;
  if (fault_ == kCut) Fail("error: unexpected EOF");
  AwaitTimeout();
  Fail("error: context deadline exceeded");
}

void Session::StreamLog(const Request& request, std::string_view prefix) {
  std::string body =
      BodyOf(Send(request, Kind::kLog), "get pods " + Split(request.path, '/').rbegin()[1]);
  if (fault_ == kCut || fault_ == kStall) body = FirstPart(body);
  std::string shown = Indent(body, prefix);
  if (!body.empty() && !body.ends_with('\n')) shown.pop_back();
  reply_.Out(prefix.empty() ? body : shown);
  if (fault_ != kStall) return;
  AwaitTimeout();
  Fail("error: context deadline exceeded");
}

void Session::Fail(std::string_view message) {
  reply_.Err(std::string(message) + "\n").Exit(1);
  throw Ended();
}

const Catalog& Session::catalog() const { return Catalog::Of(cluster_); }

std::string Session::ns() const {
  const std::string name = flags_.Text("namespace");
  return name.empty() ? "default" : name;
}

std::string Session::NothingFound(bool namespaced) const {
  return namespaced ? "No resources found in " + ns() + " namespace.\n" : "No resources found\n";
}

Response Session::Send(const Request& request, Kind kind) {
  if (const auto problem = ConnectionProblem(fault_)) {
    if (fault_ == kSilent) AwaitTimeout();
    Fail(ConnectionMessage(fault_, fault_ == kUnauthorized ? "Unauthorized" : *problem));
  }
  if (fault_ == kKubeletSilent && HasKubelet(request)) {
    AwaitTimeout();
    Fail(ConnectionMessage(fault_, kind == Kind::kLog ? "context deadline exceeded" : kNoHeaders));
  }
  if (fault_ == kWarning) WarnOnce(kWarningText);
  Response response = ServeWithFault(cluster_, request, fault_, call_.time);
  if (response.stays_open && !request.not_modelled) throw NotModelled("a response that stays open");
  if (!response.warning.empty()) WarnOnce(response.warning);
  return response;
}

void Session::WarnOnce(std::string_view text) {
  if (warnings_.emplace(text).second) reply_.Err(fmt::format("Warning: {}\n", text));
}

std::string Session::BodyOf(const Response& response, std::string_view action) {
  if (response.code == 200) return response.body;
  Fail(ErrorLine(response, action));
}

void Session::AwaitTimeout() {
  if (timeout_ <= Duration::zero()) {
    reply_.ThenHang();
    throw Ended();
  }
  // An outer `timeout` of the same length expires first, because it starts before kubectl loads.
  constexpr std::chrono::milliseconds kLoading(50);
  const bool tied = call_.bound && call_.bound->limit == waited_ + timeout_;
  Wait(tied ? timeout_ + kLoading : timeout_);
}

void Session::Wait(Duration duration) {
  reply_.Wait(duration);
  waited_ += duration;
}

void Session::LogError(std::string_view source, std::string_view message) {
  const std::time_t now = (call_.time + waited_).time_since_epoch() / std::chrono::seconds(1);
  reply_.Err(fmt::format("E{:%m%d %T}.000000    4242 {}] {}\n", fmt::gmtime(now), source, message));
}

}  // namespace whelk::mocks::internal
