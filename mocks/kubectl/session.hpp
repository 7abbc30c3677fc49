// One run of kubectl: its flags, its output, and its connection with whatever fault that has.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/mocks/api/api_server.hpp>
#include <whelk/mocks/flags.hpp>
#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/kubectl/document.hpp>

namespace whelk::mocks::internal {

// A resource type that no plain cluster has, in kubectl's words. It may be a custom resource.
class UnknownType : public Error {
 public:
  using Error::Error;
};

inline constexpr std::string_view kNotFoundLine = "Error from server (NotFound)";

class Session {
 public:
  // Thrown once the reply is complete.
  class Ended : public std::exception {};

  // Throws an Error if the flags name a kubeconfig or a timeout that is no good.
  Session(const Cluster& cluster, KubectlFault fault, const Call& call, Flags flags, Reply& reply);

  // Asks which types the server has, as all but --raw do first. Gives up after `attempts`.
  void Discover(int attempts);

  // The items of a list, or else the one object at the path if `single`. If the request fails there
  // are none, and a line that says why is added to `errors`: kubectl goes on to the next.
  std::vector<Document> Fetch(const Request& request, bool single, std::string& errors);

  // For requests that only go with the one that the fault is meant for: an object, if it is found,
  // and the items of a list.
  std::optional<Document> LookUp(const Request& request);
  std::vector<Document> LookUpAll(const Request& request);

  // Copy a body to stdout as it comes. `prefix` goes before each line.
  void StreamRaw(const Request& request);
  void StreamLog(const Request& request, std::string_view prefix);

  // Prints a line on stderr, and exits 1.
  [[noreturn]] void Fail(std::string_view message);

  // The namespace asked for, or "default".
  std::string ns() const;
  // The line for a listing without items.
  std::string NothingFound(bool namespaced) const;
  KubectlFault fault() const { return fault_; }
  const Flags& flags() const { return flags_; }
  Time time() const { return call_.time; }
  Reply& reply() { return reply_; }

 private:
  enum class Kind { kObject, kRaw, kLog };

  Response Send(const Request& request, Kind kind);
  std::string BodyOf(const Response& response, std::string_view action = "");
  void AwaitTimeout();
  void Wait(Duration duration);
  void LogError(std::string_view source, std::string_view message);

  const Cluster& cluster_;
  KubectlFault fault_;
  const Call& call_;
  Flags flags_;
  Reply& reply_;
  Duration timeout_{};
  Duration waited_{};
  bool warned_ = false;
};

// The subcommands.
void Get(Session& session);
void Describe(Session& session);
void Logs(Session& session);

// Whether `get` prints a table, and what it prints for a list without items.
bool PrintsTable(const Flags& flags);
std::string EmptyListText(const Session& session);

// Answers a command that is not modelled with the session's fault, which is not kNone or kWarning.
// Returns false if the fault does not affect the command.
bool AnswerWithFaultOnly(Session& session, const std::string& command);

}  // namespace whelk::mocks::internal
