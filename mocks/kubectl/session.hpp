// The state of one call of the mock kubectl: its flags, its output, and its simulated connection
// with any injected fault.
#pragma once

#include <exception>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/api/api_server.hpp>
#include <whelk/mocks/flags.hpp>
#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/kubectl/document.hpp>

namespace whelk::mocks::internal {

// kubectl's error for a resource type that is not built in. The type may be a custom resource.
class UnknownType : public Error {
 public:
  using Error::Error;
};

// Flags that select a cluster or credentials are accepted and ignored, as there is only one
// cluster.
inline constexpr std::string_view kKubectlFlags =
    "!as= !as-group= !as-uid= cache-dir= certificate-authority= client-certificate= client-key= "
    "cluster= context= disable-compression !h,help insecure-skip-tls-verify kubeconfig= !kuberc= "
    "log-flush-frequency= match-server-version n,namespace= password= !profile= !profile-output= "
    "request-timeout= s,server= tls-server-name= token= user= username= !v,v= !vmodule= "
    "!warnings-as-errors ";

// The API server's address in kubectl's messages.
inline constexpr std::string_view kServerAddress = "192.0.2.1:6443";

inline constexpr std::string_view kNotFoundLine = "Error from server (NotFound)";

class Session {
 public:
  // Thrown to stop the command once the reply is complete.
  class Ended : public std::exception {};

  // Throws an Error if the flags give a missing kubeconfig or an invalid timeout.
  Session(const Cluster& cluster, KubectlFault fault, const Call& call, Flags flags, Reply& reply);

  // Simulates API discovery, which precedes every request except --raw. Gives up after `attempts`.
  void Discover(int attempts);

  // Returns the items of a list or, if `single` is set, the one object at the path. If the request
  // fails, returns no objects and appends a line to `errors`, because kubectl continues with the
  // next.
  std::vector<Document> Fetch(const Request& request, bool single, std::string& errors);

  // These make auxiliary requests, to which the fault does not apply. LookUp returns an object if
  // it exists, and LookUpAll returns the items of a list.
  std::optional<Document> LookUp(const Request& request);
  std::vector<Document> LookUpAll(const Request& request);

  // Whether kubectl reports the namespace in place of a missing object. Only a manifest can declare
  // an empty namespace, so a cluster without one has every namespace.
  bool LacksNamespace();

  // These copy a response body to stdout. `prefix` is printed before each line.
  void StreamRaw(const Request& request);
  void StreamLog(const Request& request, std::string_view prefix);

  // Prints a warning on stderr, unless this call already has.
  void WarnOnce(std::string_view text);

  // These add a wait to the reply. AwaitTimeout waits for --request-timeout, or ends in a hang.
  void Wait(Duration duration);
  void AwaitTimeout();

  // Prints a line on stderr, and exits 1.
  [[noreturn]] void Fail(std::string_view message);

  // Returns the requested namespace, or "default".
  std::string ns() const;
  // Returns kubectl's message for a listing without items.
  std::string NothingFound(bool namespaced) const;
  const Catalog& catalog() const;
  const Cluster& cluster() const { return cluster_; }
  const Call& call() const { return call_; }
  KubectlFault fault() const { return fault_; }
  const Flags& flags() const { return flags_; }
  Time time() const { return call_.time; }
  Reply& reply() { return reply_; }

 private:
  enum class Kind { kObject, kRaw, kLog };

  Response Send(const Request& request, Kind kind);
  std::string BodyOf(const Response& response, std::string_view action = "");
  void LogError(std::string_view source, std::string_view message);

  const Cluster& cluster_;
  KubectlFault fault_;
  const Call& call_;
  Flags flags_;
  Reply& reply_;
  Duration timeout_{};
  Duration waited_{};
  std::set<std::string> warnings_;
};

// The subcommands.
void Get(Session& session);
void Describe(Session& session);
void Logs(Session& session);

// PrintsTable returns whether `get` prints a table.
// EmptyListText returns its output for an empty list.
bool PrintsTable(const Flags& flags);
std::string EmptyListText(const Session& session);

// Answers a command that is not modelled with the session's fault, which is not kNone or kWarning.
// Returns false if the fault does not affect the command.
bool AnswerWithFaultOnly(Session& session, const std::string& command);

struct ReadCommand;

// Answers a read with the real kubectl. A fault that fails the whole call does not apply. Throws
// what RunRealKubectl throws.
void AnswerWithRealKubectl(Session& session, const ReadCommand& read);

}  // namespace whelk::mocks::internal
