// Text that goes into a web page.
#pragma once

#include <string>
#include <string_view>

namespace whelk {

// Shows `bytes` as they are, in an element or in a quoted attribute.
std::string HtmlText(std::string_view bytes);

}  // namespace whelk
