// Web pages, and text that goes into one.
#pragma once

#include <string>
#include <string_view>

namespace whelk {

// Shows `bytes` as they are, in an element or in a quoted attribute.
std::string HtmlText(std::string_view bytes);

// A whole page that can load and run nothing. `style` follows page.css; `body` is HTML.
std::string HtmlPage(std::string_view title, std::string_view style, std::string_view body);

}  // namespace whelk
