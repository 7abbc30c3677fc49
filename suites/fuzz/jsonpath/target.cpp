// Fuzzes jsonpath. The input is a template, a NUL byte, and the document to evaluate it on.
#include <cstdint>
#include <string_view>

#include <whelk/mocks/kubectl/document.hpp>
#include <whelk/support/error.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace mocks = whelk::mocks::internal;
  constexpr std::string_view kPods =
      R"({"items":[{"name":"a","n":1,"x":0.5,"ok":true,"list":[{"type":"IP","v":null},[]]},)"
      R"({"name":"b","n":-9223372036854775808,"labels":{"a.b/c":"<"}}]})";
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::size_t end = text.find('\0');
  try {
    const auto document =
        mocks::Document::Parse(end == std::string_view::npos ? kPods : text.substr(end + 1));
    document.Render(mocks::jsonpath::Parse(text.substr(0, end)));
  } catch (const whelk::Error&) {
    return 0;  // An Error is a valid outcome.
  }
  return 0;
}
