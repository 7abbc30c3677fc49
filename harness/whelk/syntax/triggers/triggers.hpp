// Works out which probes and watches show whether a run could have been affected by a change.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <whelk/syntax/triggers/outcomes.hpp>
#include <whelk/syntax/triggers/trigger_spec.hpp>

namespace whelk {

// A run did not trigger the change if its `count` is 0 and none of the `events` held.
struct Trigger {
  // What it means if no run does, such as "no test makes `mkdir` fail here".
  std::string never{};
  std::optional<ProbeCount> count{};
  std::vector<ProbeWatch> events{};
  // Such a run is the same with the change, if `is_only_effect` and none of the `doubts` held.
  bool is_only_effect = true;
  std::vector<ProbeWatch> doubts{};
};

// Returns an entry for each of `specs`. It is absent if probes cannot observe the event.
std::vector<std::optional<Trigger>> TriggersOf(const std::vector<TriggerSpec>& specs,
                                               const Probes& probes);

}  // namespace whelk
