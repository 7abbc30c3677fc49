#include <array>
#include <ostream>

#include <fmt/format.h>

#include <whelk/support/digest.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/fault.hpp>

namespace whelk {

std::string_view Name(Fault::Kind kind) {
  constexpr std::array<std::string_view, 8> kNames{
      "missing", "fails", "fails-silently", "prints-nothing", "warns", "stops", "hangs", "killed"};
  return kNames.at(kind);
}

std::string Fault::id() const {
  if (kind == kMissing) return tool + ":missing";
  return fmt::format("{}:{}:{}", tool, Name(kind),
                     Digest(Pack(args) + std::to_string(occurrence)).substr(0, 8));
}

std::string Fault::Cause() const {
  return ShellQuote(tool) + (args.empty() ? "" : ' ' + ShellJoin(args));
}

std::string Fault::Effect() const {
  constexpr std::array<std::string_view, 8> kEffects{
      "is not on PATH",  "fails with a message", "fails silently", "succeeds with no output",
      "warns on stderr", "stops part way",       "hangs",          "is killed"};
  return fmt::format("{}{}", kEffects.at(kind),
                     occurrence > 1 ? fmt::format(" on call {}", occurrence) : "");
}

void PrintTo(const Fault& fault, std::ostream* out) {
  *out << '`' << Printable(fault.Cause()) << "` " << fault.Effect();
}

}  // namespace whelk
