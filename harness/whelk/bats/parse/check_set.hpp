// The result of parsing a piece of code: its command, and the checks that errexit would not
// enforce.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <whelk/bats/parse/outline.hpp>

namespace whelk::bats {

using Checks = std::vector<Outline::UnenforcedCheck>;

inline void AppendChecks(Checks& to, const Checks& more) {
  to.insert(to.end(), more.begin(), more.end());
}

struct CheckSet {
  Checks certain{};
  // These are unenforced only if more code follows.
  Checks trailing{};
  // The first word, if the code is a simple command.
  std::string_view command{};
  bool piped = false;
  bool defines = false;

  void Add(const CheckSet& other) {
    AppendChecks(certain, other.certain);
    AppendChecks(trailing, other.trailing);
  }
  void MarkFollowed() { AppendChecks(certain, std::exchange(trailing, {})); }
};

}  // namespace whelk::bats
