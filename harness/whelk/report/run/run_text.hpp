// What the reporters of `whelk run` share.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace whelk {

// Takes a report's text as it comes.
using TextSink = std::function<void(std::string_view)>;

// Printable, with \n for each newline.
std::string OnOneLine(std::string_view bytes);

// One line of valid UTF-8 with no blanks at its end. Colours are kept.
std::string ReportLine(std::string_view bytes);

// The path from `base`, or the whole of one that lies elsewhere.
std::string NameFrom(const std::filesystem::path& base, const std::filesystem::path& file);

}  // namespace whelk
