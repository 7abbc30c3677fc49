// Text helpers that the reporters of `whelk run` share.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace whelk {

// Receives a report's text as it is produced.
using TextSink = std::function<void(std::string_view)>;

// Returns one line of valid UTF-8 without trailing blanks. Colour codes are kept.
std::string ReportLine(std::string_view bytes);

// Returns a text such as "flaky, failed 2 of 5 runs".
std::string FlakyNote(std::size_t failures, std::size_t runs);

// Returns the path relative to `base`, or the whole path if the file is elsewhere.
std::string NameFrom(const std::filesystem::path& base, const std::filesystem::path& file);

}  // namespace whelk
