#include <algorithm>
#include <ctime>
#include <utility>

#include <fmt/core.h>

#include <whelk/mocks/cut.hpp>
#include <whelk/mocks/session.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using enum KubectlFault;

constexpr std::string_view kServer = "192.0.2.1:6443";
constexpr std::string_view kNoCredentials =
    "the server has asked for the client to provide credentials";
constexpr std::string_view kNoHeaders =
    "net/http: request canceled (Client.Timeout exceeded while awaiting headers)";
constexpr int kDiscoveryAttempts = 5;

// A whole number of seconds, or a Go duration such as 1m30.5s.
std::optional<Duration> ParseRequestTimeout(std::string_view text) {
  if (const auto seconds = ParseNumber<int>(text)) return std::chrono::seconds(*seconds);
  const std::map<std::string_view, double> units = {
      {"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"m", 6e10}, {"h", 3.6e12}};
  double total = 0;
  do {
    const std::string_view digits = text.substr(0, text.find_first_not_of(".0123456789"));
    text.remove_prefix(digits.size());
    const auto unit = units.find(text.substr(0, text.find_first_of(".0123456789")));
    const auto number = ParseNumber<double>(digits);
    if (!number || unit == units.end()) return std::nullopt;
    text.remove_prefix(unit->first.size());
    total += *number * unit->second;
  } while (!text.empty());
  if (total > 1e18) return std::nullopt;
  return Duration(static_cast<Duration::rep>(total));
}

// Why no request at all gets through, if that is the fault.
std::optional<std::string> ConnectionProblem(KubectlFault fault) {
  if (fault == kRefused) return fmt::format("dial tcp {}: connect: connection refused", kServer);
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
      kServer);
}

}  // namespace

Session::Session(const Cluster& cluster, KubectlFault fault, const Call& call, Flags flags,
                 Reply& reply)
    : cluster_(cluster), fault_(fault), call_(call), flags_(std::move(flags)), reply_(reply) {
  const std::string config = flags_.Text("kubeconfig");
  std::error_code unreadable;
  if (!config.empty() && !exists(call.directory / config, unreadable)) {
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

void Session::Discover() {
  const auto problem = ConnectionProblem(fault_);
  if (!problem) return;
  const std::string request =
      fault_ == kUnauthorized
          ? ""
          : fmt::format(R"(Get \"https://{}/api?timeout={}\": )", kServer,
                        timeout_ > Duration::zero() ? Seconds(timeout_) : "32s");
  for (int attempt = 0; attempt < kDiscoveryAttempts; ++attempt) {
    if (fault_ == kSilent) AwaitTimeout();
    LogError(
        "memcache.go:265",
        fmt::format(R"("Unhandled Error" err="couldn't get current server API group list: {}{}")",
                    request, *problem));
  }
  Fail(ConnectionMessage(fault_, *problem));
}

std::optional<Document> Session::Fetch(const Request& request) {
  const Response response = Send(request, Kind::kObject);
  if (response.code == 404 && fault_ != kNotFound) return std::nullopt;
  return Document::Parse(BodyOf(response));
}

std::optional<Document> Session::LookUp(const Request& request) {
  const Response response = Serve(cluster_, request, call_.time);
  if (response.code == 404) return std::nullopt;
  return Document::Parse(BodyOf(response));
}

void Session::StreamRaw(const Request& request) {
  const std::string body = BodyOf(Send(request, Kind::kRaw));
  if (fault_ != kCut && fault_ != kStall) {
    reply_.Out(body);
    return;
  }
  reply_.Out(FirstPart(body));
  if (fault_ == kCut) Fail("error: unexpected EOF");
  AwaitTimeout();
  Fail("error: context deadline exceeded");
}

void Session::StreamLog(const Request& request, std::string_view prefix) {
  std::string body = BodyOf(Send(request, Kind::kLog));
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

std::string Session::ns() const {
  const std::string name = flags_.Text("namespace");
  return name.empty() ? "default" : name;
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
  if (fault_ == kWarning && !std::exchange(warned_, true)) {
    reply_.Err("Warning: this version of the API is deprecated\n");
  }
  if (kind == Kind::kObject && (fault_ == kCut || fault_ == kStall)) {
    if (fault_ == kStall) AwaitTimeout();
    const char* cause = fault_ == kCut ? "unexpected EOF" : "context deadline exceeded";
    LogError("request.go:1196",
             fmt::format(R"("Unexpected error when reading response body" err="{}")", cause));
    Fail(fmt::format(
        "error: unexpected error when reading response body. Please retry. Original error: {}",
        cause));
  }
  return Answer(request, kind);
}

Response Session::Answer(const Request& request, Kind kind) const {
  const std::string action =
      kind == Kind::kObject ? " (get " + Split(request.path, '/').back() + ")" : "";
  switch (fault_) {
    case kForbidden:
      return Forbid(request);
    case kNotFound:
      return Failure(404, "NotFound", "the server could not find the requested resource" + action);
    case kUnavailable:
      return Failure(503, "ServiceUnavailable",
                     "the server is currently unable to handle the request" + action);
    case kInternalError:
      return Failure(500, "InternalError",
                     kind == Kind::kLog ? "Internal error occurred: out of order"
                                        : "an error on the server (\"out of order\") has prevented "
                                          "the request from succeeding" +
                                              action);
    case kEmpty:
      if (kind != Kind::kObject) return {};
      return Serve(Cluster(), request, call_.time);
    default:
      break;
  }
  Response response = Serve(cluster_, request, call_.time);
  const bool refused = fault_ == kKubeletDown && HasKubelet(request) && response.code == 200;
  return refused ? KubeletRefused(cluster_, request) : response;
}

std::string Session::BodyOf(const Response& response) {
  if (response.code == 200) return response.body;
  const Document status = Document::Parse(response.body);
  if (response.code == kNotImplemented) throw NotModelled(status.Text("message"));
  const std::string reason = status.Text("reason");
  Fail(fmt::format("Error from server{}: {}", reason.empty() ? "" : " (" + reason + ")",
                   status.Text("message")));
}

void Session::AwaitTimeout() {
  if (timeout_ <= Duration::zero()) {
    reply_.ThenHang();
    throw Ended();
  }
  // An outer `timeout` of the same length wins, since its clock starts before kubectl has loaded.
  constexpr std::chrono::milliseconds kLoading(50);
  const bool tied = call_.bound && call_.bound->limit == waited_ + timeout_;
  const Duration wait = tied ? timeout_ + kLoading : timeout_;
  reply_.Wait(wait);
  waited_ += wait;
}

void Session::LogError(std::string_view source, std::string_view message) {
  const std::time_t now = (call_.time + waited_).time_since_epoch() / std::chrono::seconds(1);
  std::tm utc{};
  gmtime_r(&now, &utc);
  reply_.Err(fmt::format("E{:02}{:02} {:02}:{:02}:{:02}.000000    4242 {}] {}\n", utc.tm_mon + 1,
                         utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec, source, message));
}

}  // namespace whelk::mocks::internal
