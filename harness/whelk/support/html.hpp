// Escapes text for HTML, and builds the self-contained pages of the reports.
#pragma once

#include <string>
#include <string_view>

namespace whelk {

// Escapes `bytes` for use in an element or in a quoted attribute.
std::string HtmlText(std::string_view bytes);

// Returns a page that can load and run nothing. `style` is added after page.css; `body` is HTML.
std::string HtmlPage(std::string_view title, std::string_view style, std::string_view body);

}  // namespace whelk
