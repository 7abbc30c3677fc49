#include <cstdio>

#include <fmt/format.h>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {

Reply NotModelledReporter::Reject(const Call& call, const NotModelled& what) {
  Warn(call, what, fmt::format("exits {}", kNotModelled));
  return Reply()
      .Err(fmt::format("whelk's mock {}: {} is not modelled; give this call a Reply of its own "
                       "with ON_CALL\n",
                       tool_, what.what()))
      .Exit(kNotModelled);
}

void NotModelledReporter::WarnOfOutput(const Call& call, const NotModelled& what) {
  Warn(call, what, "is cut short as requested, but may not print what the real tool would");
}

void NotModelledReporter::Warn(const Call& call, const NotModelled& what, std::string_view effect) {
  const std::string warning = Printable(fmt::format(
      "whelk: warning: {} is not modelled, so `{} {}` {}. Give this call a Reply of its own with "
      "ON_CALL.",
      what.what(), tool_, ShellJoin(call.args), effect));
  const std::scoped_lock lock(mutex_);
  if (printed_.insert(warning).second) fmt::print(stderr, "{}\n", warning);
}

}  // namespace whelk::mocks::internal
