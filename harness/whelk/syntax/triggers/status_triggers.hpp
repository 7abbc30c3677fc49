// The triggers of changes that matter only if a statement fails, or only if it succeeds.
#pragma once

#include <optional>

#include <whelk/syntax/triggers/triggers.hpp>

namespace whelk {

std::optional<Trigger> StatusTrigger(const operators::Site& statement, const TriggerSpec& spec,
                                     const Probes& probes);

}  // namespace whelk
