// Reports calls that are valid for the real kubectl or talosctl, but that the mocks do not model.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include <whelk/sandbox/reply.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks::internal {

// Thrown for valid usage that the mock cannot answer correctly. The message names the usage, as in
// "the flag --watch".
class NotModelled : public Error {
 public:
  using Error::Error;
};

// Warns on the test program's stderr, because the script under test may discard the mock's stderr.
// Each distinct call causes one warning.
class NotModelledReporter {
 public:
  explicit NotModelledReporter(std::string tool) : tool_(std::move(tool)) {}

  // Warns, and returns the reply that exits with kNotModelled.
  Reply Reject(const Call& call, const NotModelled& what);

  // Warns about a call that gets its fault, but whose output may differ from the real tool's.
  void WarnOfOutput(const Call& call, const NotModelled& what);

 private:
  void Warn(const Call& call, const NotModelled& what, std::string_view effect);

  std::string tool_;
  std::mutex mutex_;
  std::set<std::string> printed_;
};

}  // namespace whelk::mocks::internal
