// Reads the launch requests that whelk sends to the reaper.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <whelk/support/fd.hpp>

namespace whelk {

struct LaunchRequest {
  std::vector<std::string> argv{};
  std::vector<std::string> variables{};
  std::string directory{};
  bool leads_group = true;
  // The keys are the numbers that the command sees. Each descriptor is numbered above all keys, so
  // that dup2 overwrites none of them.
  std::map<int, Fd> descriptors{};
};

class RequestReader {
 public:
  // Waits for the next request. Returns nothing once whelk has closed the socket.
  std::optional<LaunchRequest> Next();

  // Whether bytes that follow the last request have already been read.
  bool has_more() const { return !received_.empty(); }

 private:
  std::string received_;
  std::vector<Fd> attached_;
};

}  // namespace whelk
