// Runs the machine's own kubectl against a model cluster, as a child of this process.
// Unlike a child of the calling script, it shares whelk's loopback interface, and the virtual clock
// cannot jump during its call.
#pragma once

#include <string>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/real_kubectl/read_command.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks::internal {

// Says why the real kubectl cannot answer.
class NoRealKubectl : public Error {
 public:
  using Error::Error;
};

struct RealOutput {
  int status = 0;
  std::string out{};
  std::string err{};
  // Whether kubectl would now wait for changes, of which the model has none.
  bool endless = false;
};

// The program gets nothing of the caller's or this process's environment, and a new HOME with a
// kubeconfig that names only the model. `fault` must not make a request wait.
//
// Throws a NoRealKubectl if kubectl cannot run, and a NotModelled if kubectl requests something
// that the model lacks.
RealOutput RunRealKubectl(const Cluster& cluster, KubectlFault fault, const Call& call,
                          const ReadCommand& read);

}  // namespace whelk::mocks::internal
