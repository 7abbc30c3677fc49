#include <whelk/report/finding.hpp>
#include <whelk/report/html.hpp>

namespace whelk {

std::string HtmlText(std::string_view bytes) {
  std::string html;
  for (const char letter : Readable(bytes)) {
    switch (letter) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      case '\'':
        html += "&#39;";
        break;
      default:
        html += letter;
    }
  }
  return html;
}

}  // namespace whelk
