// The keeper's reading of what whelk sends it.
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
  // By the numbers that they are to have, and themselves above all of those.
  std::map<int, Fd> descriptors{};
};

class RequestReader {
 public:
  // Waits for the next order. Gives none once whelk has closed the socket.
  std::optional<LaunchRequest> Next();

  // Whether something after that order has been read already.
  bool has_more() const { return !received_.empty(); }

 private:
  std::string received_;
  std::vector<Fd> attached_;
};

}  // namespace whelk
