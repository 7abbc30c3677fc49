// A mutation operator's statement of what must happen for its change to have any effect.
#pragma once

#include <cstddef>
#include <string>

namespace whelk {

struct TriggerSpec {
  enum class Event {
    kUnknown,        // Running the statement may be enough.
    kFails,          // The subject is a statement.
    kSucceeds,       // Likewise.
    kSplits,         // The subject is a string in double quotes.
    kUnset,          // The subject is a `${...}`, as for the next four.
    kEmpty,          // The variable is set, and empty.
    kDefaultIsUsed,  // The variable is unset, or empty if the modifier has a colon.
    kTrims,          // The pattern removes something.
    kMatchesTwice,   // The longest and the shortest match differ.
    kOperandsEqual,  // The subject is the operator word, or the expression, of a comparison.
    kFileExists,     // The subject is a redirection.
  };
  // What else the change does to a statement, which matters even if the event never happens.
  enum class Effect {
    kNone,
    kRemovesSubject,
    kRemovesSubjectAndOperator,  // The next command then sees an earlier `$?`.
    kExposesToErrexit,
  };

  Event event = Event::kUnknown;
  Effect effect = Effect::kNone;
  // These identify the subject's syntax node.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string field{};
};

}  // namespace whelk
