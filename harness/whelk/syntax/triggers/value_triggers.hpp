// The triggers of changes that matter only for some values, such as one that holds a blank.
#pragma once

#include <optional>

#include <whelk/syntax/triggers/triggers.hpp>

namespace whelk {

std::optional<Trigger> ValueTrigger(const operators::Site& subject, TriggerSpec::Event event,
                                    const Probes& probes);

}  // namespace whelk
