// A model cluster's API server on a loopback port, for a real kubectl to talk to.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include <whelk/mocks/kubectl.hpp>

namespace whelk::mocks {

struct HttpServerOptions {
  KubectlFault fault = KubectlFault::kNone;
  // The fault is for the paths that contain this. Those of the connection (kUnauthorized, kClosed
  // and kSilent) reach discovery too, and kRefused takes no notice of it.
  std::string where{};
  // The model's time. Called on the server's threads.
  std::function<Time()> clock = [] { return kEpoch; };
  // PEM files. With them it serves HTTPS, as kubectl's in-cluster configuration requires.
  std::filesystem::path certificate{};
  std::filesystem::path key{};
};

// Serves HTTP on 127.0.0.1, on a port of its own, for as long as it lives. `cluster` must
// outlive it, and not change during a request.
class HttpServer {
 public:
  explicit HttpServer(const Cluster& cluster, HttpServerOptions options = {});
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  // "127.0.0.1:PORT".
  const std::string& address() const;

  // The text of a kubeconfig that names this server and no other. Only for plain HTTP.
  std::string Kubeconfig() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace whelk::mocks
