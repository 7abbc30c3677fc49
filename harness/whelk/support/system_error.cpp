#include <string>
#include <system_error>

#include <whelk/support/system_error.hpp>

namespace whelk {

Error SystemError(std::string_view what, int code) {
  return Error{std::string(what) + ": " + std::generic_category().message(code)};
}

}  // namespace whelk
