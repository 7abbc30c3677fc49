// How the mocks report real usage that they do not model.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include <whelk/sandbox/reply.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks::internal {

// Real usage that the mock cannot answer truthfully. The message names it: "the flag --watch".
class NotModelled : public Error {
 public:
  using Error::Error;
};

// Warns on the test program's stderr, since the script under test may discard the mock's own.
// Each distinct call draws one warning.
class NotModelledReporter {
 public:
  explicit NotModelledReporter(std::string tool) : tool_(std::move(tool)) {}

  // Warns, and returns the reply that exits with kNotModelled.
  Reply Refuse(const Call& call, const NotModelled& what);

  // For a call that gets its fault, but whose output is not what the real tool would print.
  void WarnOfOutput(const Call& call, const NotModelled& what);

 private:
  void Warn(const Call& call, const NotModelled& what, std::string_view effect);

  std::string tool_;
  std::mutex mutex_;
  std::set<std::string> printed_;
};

}  // namespace whelk::mocks::internal
