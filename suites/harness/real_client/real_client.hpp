// Runs shell code whose kubectl is the real one, and can reach one server only.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/mocks_http/server.hpp>
#include <whelk/process/execute.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk::mocks {

// Has a HOME and a working directory of its own. PATH holds kubectl and a few of coreutils, and
// nothing comes from this process's environment.
class RealClient {
 public:
  // Throws an Error if there is no kubectl on PATH or in the build tree.
  explicit RealClient(const HttpServer& server);

  // Leaves it no kubeconfig, and the variables with which a pod finds `server`.
  void UseInClusterConfiguration(const HttpServer& server);

  Execution Eval(const std::string& code) const;

  // Such as "v1.34.3".
  std::string Version() const;

  std::filesystem::path directory() const { return root_.path() / "work"; }

 private:
  TempDir root_;
  Environment environment_;
};

}  // namespace whelk::mocks
