// Reads a talosconfig file for the mock talosctl.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <whelk/sandbox/call.hpp>

namespace whelk::mocks::internal {

struct TalosContext {
  std::vector<std::string> endpoints{};
  std::vector<std::string> nodes{};
};

struct Talosconfig {
  std::string current{};
  std::map<std::string, TalosContext> contexts{};
};

// Throws an Error with talosctl's message for a file that talosctl would reject. A missing file
// counts as empty, and is created if its path is inside the call's sandbox.
Talosconfig OpenTalosconfig(const Call& call, const std::string& file);

}  // namespace whelk::mocks::internal
