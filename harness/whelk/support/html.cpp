#include <fmt/format.h>

#include <whelk/support/html.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::string_view kPageStyle =
#include <page.css.inc>
    ;

constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>
{}
{}</style>
</head>
<body>
{}</body>
</html>
)";

}  // namespace

std::string HtmlText(std::string_view bytes) {
  std::string html;
  for (const char letter : Printable(ReplaceAll(bytes, "\r\n", "\n"))) {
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

std::string HtmlPage(std::string_view title, std::string_view style, std::string_view body) {
  return fmt::format(kPage, HtmlText(title), kPageStyle, style, body);
}

}  // namespace whelk
