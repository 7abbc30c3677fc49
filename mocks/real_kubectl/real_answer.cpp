// Turns the output of the real kubectl into a reply. The real kubectl never waits: it checks the
// model once, and the reply spends any wait in virtual time.
#include <algorithm>

#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/session.hpp>
#include <whelk/mocks/partial_body.hpp>
#include <whelk/mocks/real_kubectl/real_kubectl.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

constexpr std::string_view kTimedOut = "timed out waiting for the condition";

// Replaces a valid --timeout with 0, and returns it. The real kubectl reports an invalid one.
Duration TakeTimeout(ReadCommand& read, const std::string& otherwise) {
  const std::string text = read.Value("timeout", otherwise);
  const bool negative = text.starts_with('-');
  const std::optional<Duration> timeout = ParseGoDuration(text.substr(negative ? 1 : 0));
  if (!timeout) return {};
  read.flags["timeout"] = {"0s"};
  return negative ? -*timeout : *timeout;
}

void AnswerWait(Session& session, KubectlFault fault, ReadCommand read) {
  Duration timeout = TakeTimeout(read, "30s");
  if (timeout < Duration::zero()) timeout = std::chrono::weeks(1);
  RealOutput real = RunRealKubectl(session.cluster(), fault, session.call(), read);
  if (timeout > Duration::zero())
    real.err = ReplaceAll(real.err, "condition not met for", std::string(kTimedOut) + " on");
  session.reply().Out(real.out);
  if (Contains(real.err, kTimedOut)) session.Wait(timeout);
  session.reply().Err(real.err).Exit(real.status);
}

void AnswerRolloutStatus(Session& session, KubectlFault fault, ReadCommand read) {
  const bool watches = !IsOneOf(read.Value("watch", "true"), kFalseWords);
  const Duration timeout = TakeTimeout(read, "0s");
  read.flags["watch"] = {"false"};
  const RealOutput real = RunRealKubectl(session.cluster(), fault, session.call(), read);
  session.reply().Out(real.out).Err(real.err).Exit(real.status);
  if (!watches || real.status != 0 || !Contains('\n' + real.out, "\nWaiting for ")) return;
  if (timeout <= Duration::zero()) {
    session.reply().ThenHang();
    return;
  }
  session.Wait(timeout);
  session.Fail("error: " + std::string(kTimedOut));
}

}  // namespace

void AnswerWithRealKubectl(Session& session, const ReadCommand& read) {
  using enum KubectlFault;
  const KubectlFault fault =
      session.fault() == kWarning || session.fault() == kEmpty ? session.fault() : kNone;
  if (read.name == "wait") return AnswerWait(session, fault, read);
  if (read.name == "rollout status") return AnswerRolloutStatus(session, fault, read);

  const RealOutput real = RunRealKubectl(session.cluster(), fault, session.call(), read);
  // The logs of a workload without pods wait for a pod, with a watch that the server has ended.
  if (read.name == "logs" && real.endless && Contains(real.err, "watch closed")) {
    session.Wait(ParseGoDuration(read.Value("pod-running-timeout", "20s")).value_or(Duration{}));
    session.Fail("error: " + std::string(kTimedOut));
  }
  const bool cut = real.status == 0 && (session.fault() == kCut || session.fault() == kStall) &&
                   (read.name == "logs" || read.flags.contains("raw"));
  session.reply().Err(real.status == 0 ? real.err : "");
  session.reply().Out(cut ? FirstPart(real.out) : real.out);
  session.reply().Err(real.status == 0 ? "" : real.err).Exit(real.status);
  if (cut && session.fault() == kCut) {
    if (read.name != "logs") session.Fail("error: unexpected EOF");
  } else if (cut || (real.endless && real.status == 0)) {
    session.AwaitTimeout();
    // The server ends a watch normally at the request's timeout.
    if (cut || read.name == "logs") session.Fail("error: context deadline exceeded");
  }
}

}  // namespace whelk::mocks::internal
