#include <cstdio>
#include <memory>

#include <fmt/format.h>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/sandbox/stubs/unanswered_call.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {

Reply NotModelledReporter::Reject(const Call& call, const std::string& reason) {
  Warn(call, reason, fmt::format("exits {}", kNotModelled));
  return Reply()
      .Err(fmt::format("whelk's mock {}: {}; give this call a Reply of its own "
                       "with ON_CALL\n",
                       tool_, reason))
      .Exit(kNotModelled);
}

void NotModelledReporter::WarnOfOutput(const Call& call, const std::string& reason) {
  Warn(call, reason, "is cut short as requested, but may not print what the real tool would");
}

void NotModelledReporter::Warn(const Call& call, const std::string& reason,
                               std::string_view effect) {
  if (strict()) throw UnansweredCall(call, reason);
  const std::string warning = Printable(
      fmt::format("whelk: warning: {}, so `{} {}` {}. Give this call a Reply of its own with "
                  "ON_CALL.",
                  reason, tool_, ShellJoin(call.args), effect));
  const std::scoped_lock lock(mutex_);
  if (printed_.insert(warning).second) fmt::print(stderr, "{}\n", warning);
}

Responder MockResponder(std::string tool, Unanswered unanswered,
                        std::function<Reply(const Call&, NotModelledReporter&)> run) {
  const auto reporter = std::make_shared<NotModelledReporter>(std::move(tool), unanswered);
  return [run = std::move(run), reporter](const Call& call) { return run(call, *reporter); };
}

}  // namespace whelk::mocks::internal
