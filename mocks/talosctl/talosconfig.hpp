// talosctl's config file.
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

// Throws an Error, in talosctl's words, for a file that it would refuse. A missing
// file is empty, and is created if it would lie in the call's sandbox.
Talosconfig OpenTalosconfig(const Call& call, const std::string& file);

}  // namespace whelk::mocks::internal
