// Reports calls that are valid for the real kubectl or talosctl, but that the mocks do not model.
#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include <whelk/mocks/unanswered.hpp>
#include <whelk/sandbox/reply.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks::internal {

// Thrown for valid usage that the mock cannot answer correctly. The message names the usage, as in
// "the flag --watch".
class NotModelled : public Error {
 public:
  using Error::Error;

  std::string Reason() const { return std::string(what()) + " is not modelled"; }
};

// Warns on the test program's stderr, because the script under test may discard the mock's stderr.
// Each distinct call causes one warning.
class NotModelledReporter {
 public:
  NotModelledReporter(std::string tool, Unanswered unanswered)
      : tool_(std::move(tool)), unanswered_(unanswered) {}

  // If this is true, Reject and WarnOfOutput throw an UnansweredCall instead.
  bool strict() const { return unanswered_ == Unanswered::kFail; }

  // Warns, and returns the reply that exits with kNotModelled. `reason` is a clause.
  Reply Reject(const Call& call, const std::string& reason);

  // Warns about a call that gets its fault, but whose output may differ from the real tool's.
  void WarnOfOutput(const Call& call, const std::string& reason);

 private:
  void Warn(const Call& call, const std::string& reason, std::string_view effect);

  std::string tool_;
  Unanswered unanswered_;
  std::mutex mutex_;
  std::set<std::string> printed_;
};

// Returns a Responder that passes each call to `run`, with one reporter for all of them.
Responder MockResponder(std::string tool, Unanswered unanswered,
                        std::function<Reply(const Call&, NotModelledReporter&)> run);

}  // namespace whelk::mocks::internal
